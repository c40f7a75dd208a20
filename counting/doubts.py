"""Why something in a document cannot be counted as it is written."""

from counting.functions import Choice
from extraction.messages import gettext_noop


class Doubt(Choice):
    """Each label is the question to ask, about some `words`."""

    UPKEEP = "upkeep", gettext_noop("Which operations does “%(words)s” stand for?")
    OPEN_END = "open-end", gettext_noop("What else does “%(words)s” stand for?")
    UNDECIDED = "undecided", gettext_noop("It says “%(words)s”. What has been decided?")
    UNWRITTEN = "unwritten", gettext_noop("Nothing creates “%(words)s”. Where does it come from?")
    UNREAD = "unread", gettext_noop("Nothing reads “%(words)s”. Where is it used?")

    def about(self, words: str) -> str:
        return self.label % {"words": words}
