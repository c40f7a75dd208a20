"""What a verb does to the data that it governs. A team can give any verb another meaning."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import product

from counting.functions import Choice, Kind
from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _
from extraction.text import name_key
from extraction.text.actions import unspaced_pattern
from extraction.text.languages import BY_CODE, language_of
from extraction.text.languages.base import Language


class VerbAction(Choice):
    ADD = "add", gettext_noop("Adds data (EI)")
    CHANGE = "change", gettext_noop("Changes data (EI)")
    DELETE = "delete", gettext_noop("Deletes data (EI)")
    IMPORT = "import", gettext_noop("Brings data in (an EI for each verb)")
    PROCESS = "process", gettext_noop("Takes data a step further (an EI for each verb)")
    QUERY = "query", gettext_noop("Shows stored data (EQ)")
    CALCULATE = "calculate", gettext_noop("Calculates (EO)")
    OUTPUT = "output", gettext_noop("Sends data out (an EQ or EO for each verb)")
    LOG_IN = "log-in", gettext_noop("Logs in (EQ, flagged)")
    MAINTAIN = "maintain", gettext_noop("Maintains (add, change, delete and query)")
    REFER = "refer", gettext_noop("Reads data within another process (no transaction)")
    NONE = "none", gettext_noop("No transaction")

    @property
    def kind(self) -> Kind | None:
        return _KINDS.get(self)

    @property
    def writes(self) -> bool:
        return self.kind is Kind.EI or self is VerbAction.MAINTAIN

    @property
    def parts(self) -> tuple["VerbAction", ...]:
        """The actions that it stands for: four for MAINTAIN, and otherwise itself."""
        if self is VerbAction.MAINTAIN:
            return VerbAction.ADD, VerbAction.CHANGE, VerbAction.DELETE, VerbAction.QUERY
        return (self,)


_KINDS = {
    VerbAction.ADD: Kind.EI,
    VerbAction.CHANGE: Kind.EI,
    VerbAction.DELETE: Kind.EI,
    VerbAction.IMPORT: Kind.EI,
    VerbAction.PROCESS: Kind.EI,
    VerbAction.QUERY: Kind.EQ,
    VerbAction.OUTPUT: Kind.EQ,
    VerbAction.LOG_IN: Kind.EQ,
    VerbAction.CALCULATE: Kind.EO,
}


class Verbs:
    """The meaning of each verb.

    `overrides` is what a team stores: {"review": "process", "显示": "none"}.
    """

    def __init__(self, overrides: Mapping[str, str] | None = None) -> None:
        self.actions: dict[str, VerbAction] = {}
        self._languages: dict[str, Language] = {}
        for language, action in product(BY_CODE.values(), VerbAction):
            for verb in language.verbs_for(action):
                self.actions[verb] = action
                self._languages[verb] = language
        for verb, meaning in (overrides or {}).items():
            self._override(verb, meaning)
        self.listed = lru_cache(maxsize=10_000)(self._listed)

    def _override(self, verb: str, meaning: str) -> None:
        if not name_key(verb) or meaning not in list(VerbAction):
            message = _("The verb “%(verb)s” needs one of these meanings: %(known)s.")
            raise InputError(message % {"verb": verb, "known": ", ".join(VerbAction)})
        self.actions[name_key(verb)] = VerbAction(meaning)

    def _listed(self, verb: str) -> str | None:
        """Gives the form in which the lists have a verb: "cancel" for "Cancelled"."""
        first, space, particle = name_key(verb).partition(" ")
        forms: list[str] = []
        for language in BY_CODE.values():
            forms += language.base_forms(first)
        with_particle = [form + space + particle for form in forms]
        for form in with_particle + forms:
            if form in self.actions:
                return form
        return None

    def within(self, phrase: str) -> str | None:
        """Finds the listed verb in an action of several words: 导入 in 批量导入."""
        if listed := self.listed(phrase):
            return listed
        words = [*phrase.split(), *self.unspaced.findall(phrase)]
        for word in reversed(words):
            if listed := self.listed(word):
                return listed
        return None

    def action(self, verb: str) -> VerbAction:
        return self.actions.get(self.listed(verb) or "", VerbAction.NONE)

    def language_of(self, listed: str) -> Language:
        """Gives the language whose list has the verb. Only a team's own verb is guessed at."""
        return self._languages.get(listed) or language_of(listed)

    @cached_property
    def unspaced(self) -> re.Pattern[str]:
        """Any verb of a language without spaces, except inside a title such as 管理员."""
        return unspaced_pattern(
            verb for verb in self.actions if not self.language_of(verb).has_spaces
        )


STANDARD_VERBS = Verbs()
