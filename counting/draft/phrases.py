"""Makes a phrase of each marked action: its verb, what it acts on, and a name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from counting.draft.objects import LEAST_OBJECT, LIKELY_MARK, likely_objects, objects_by_action
from counting.names import step_key
from counting.verbs import VerbAction, Verbs
from extraction.formats.ids import bare_title
from extraction.marking.marks import KINDS, Marks, likeliest
from extraction.marking.statements import Statement, StatementRole
from extraction.records import Span, Suggestion
from extraction.text import fold, name_key
from extraction.text.actions import is_purpose, is_uncounted
from extraction.text.folding import capitalised
from extraction.text.languages.base import Language
from extraction.text.languages.lexicon import TransactionWords
from extraction.text.names import loose_stem
from extraction.text.tokens import count_tokens

LONGEST_TITLE = 12  # In tokens. A longer heading is a sentence, and names nothing.
_LEAST_ACTION = 0.02
_SHARE_IF_UNCOUNTED = 0.05  # What is left of the chance of logging out, or of a "so that" clause.
_LONGEST_BARE_VERB = 2  # In words: "look up".
_MANAGE = KINDS.index("CRUD")
# What the marker's chances of EI, EO, EQ and CRUD are multiplied by, for a verb of known meaning.
_KIND_WEIGHTS = {
    VerbAction.QUERY: (0.05, 1, 1, 0.05),
    VerbAction.LOG_IN: (0.05, 0.05, 1, 0.05),
    VerbAction.CHANGE: (1, 0.1, 0.1, 0.1),
    VerbAction.DELETE: (1, 0.1, 0.1, 0.1),
    VerbAction.MAINTAIN: (0.3, 0.3, 0.3, 1),
}


class MarkedStatement(NamedTuple):
    """A statement, with what the marker and the span tagger found in it."""

    statement: Statement
    marks: Marks
    data_functions: Sequence[Suggestion]


class ActedOn(NamedTuple):
    """What an action acts on."""

    text: str = ""
    chance: float = 0.0
    meaning: np.ndarray | None = None
    is_borrowed: bool = False
    """It was not marked as this action's object, but stands in its title or a sentence before."""
    order: int = 0
    """How many other objects the same action has before it."""

    @property
    def stem(self) -> str:
        return loose_stem(self.text)


@dataclass(frozen=True, slots=True)
class Phrase:
    """One place where the document may ask for a transaction."""

    position: int
    """Of its statement."""
    statement: Statement
    span: Span
    """Of its verb."""
    chance: float
    kinds: np.ndarray
    """The chance of each of `KINDS`."""
    meaning: np.ndarray | None
    """The verb's vector, where there is an encoder."""
    verb: str
    """Folded, and in its dictionary form."""
    action: VerbAction
    step: str
    """Equal for verbs that do the same, such as "add" and "create"."""
    data: ActedOn
    name: str

    @property
    def is_upkeep(self) -> bool:
        """Whether it adds, changes, deletes or queries, as "manage" does."""
        return self.action in VerbAction.MAINTAIN.parts

    @property
    def manage_chance(self) -> float:
        """The chance that it is a bare "manage", which stands for four transactions."""
        return self.kinds[_MANAGE]


class _NamedObject(NamedTuple):
    data: ActedOn
    name: str
    """Of the transaction that acts on it."""


def find_phrases(
    marked: Sequence[MarkedStatement], language: Language, verbs: Verbs
) -> list[Phrase]:
    """Gives a phrase for each action and each of its objects, in the document's order."""
    topics = _Topics()
    phrases: list[Phrase] = []
    for position, (statement, marks, _data_functions) in enumerate(marked):
        actions = likeliest(marks.actions, _LEAST_ACTION) or _whole_name_as_action(statement)
        objects = likely_objects(marks, actions)
        if actions:
            title = _title_of_one_action(statement, actions)
            topic = topics.of(statement)
            maker = _PhraseMaker(position, statement, marks, title, topic, language, verbs)
            by_action = objects_by_action(statement.text, actions, objects, language)
            for action, its_objects in zip(actions, by_action, strict=True):
                phrases += maker.phrases(action, its_objects)
        topics.note(statement, marks, objects)
    return phrases


def short_title(statement: Statement) -> Span | None:
    """Finds a title's own words, after its number and id, if they are few enough for a name."""
    title = bare_title(statement.text)
    start = statement.text.find(title)
    if title and start >= 0 and count_tokens(title) <= LONGEST_TITLE:
        return Span(start, start + len(title))
    return None


def _title_of_one_action(statement: Statement, actions: Sequence[Suggestion]) -> Span | None:
    """Finds a title's own words, unless it lists several actions."""
    likely_actions = [action for action in actions if action.confidence > LIKELY_MARK]
    if statement.role.is_title and len(likely_actions) <= 1:
        return short_title(statement)
    return None


def _whole_name_as_action(statement: Statement) -> list[Suggestion]:
    """Makes a faint action of the name of a use case or a feature, in which none was marked."""
    if statement.role is not StatementRole.NAME:
        return []
    title = short_title(statement)
    return [Suggestion(*title, _LEAST_ACTION)] if title else []


def _corrected_kinds(kinds: np.ndarray, action: VerbAction) -> np.ndarray:
    """Corrects the marker's chances of the kinds, where the lexicon knows what the verb does."""
    if action not in _KIND_WEIGHTS:
        return kinds
    weighed = kinds * _KIND_WEIGHTS[action]
    return weighed / weighed.sum()


@dataclass(frozen=True)
class _PhraseMaker:
    """Makes the phrases of one statement."""

    position: int
    statement: Statement
    marks: Marks
    title: Span | None
    """Its words, if it is a title with one action, and so is already that action's name."""
    topic: ActedOn
    """What a verb with no object of its own may act on."""
    language: Language
    verbs: Verbs

    def phrases(self, marked: Suggestion, objects: Sequence[Suggestion]) -> Iterator[Phrase]:
        """Gives a phrase for each of a marked action's objects, or one with none."""
        span = marked.span
        verb = self.language.plain_verb(name_key(span.of(self.statement.text)))
        listed_verb = self.verbs.within(verb)
        action = self.verbs.action(listed_verb or "")
        chance = marked.confidence
        if is_uncounted(verb) or is_purpose(fold(self.statement.text), span):
            chance *= _SHARE_IF_UNCOUNTED

        if action is VerbAction.LOG_IN:
            usual_verb = self.language.verbs_for(action)[0]
            named_objects = [_NamedObject(ActedOn(), self._name(usual_verb))]
        elif objects:
            named_objects = list(self._with_objects(span, objects))
        else:
            named_objects = [self._without_object(span, is_plain_verb=listed_verb == verb)]
        for data, name in named_objects:
            yield Phrase(
                position=self.position,
                statement=self.statement,
                span=span,
                chance=chance,
                kinds=_corrected_kinds(self.marks.kinds(span), action),
                meaning=self.marks.meaning(span),
                verb=verb,
                action=action,
                step=step_key(listed_verb or verb, action),
                data=data,
                name=capitalised(name),
            )

    def _name(self, verb: str, data: str = "", after: str = "") -> str:
        return self.language.transaction_name(TransactionWords(verb, data, after=after))

    def _with_objects(self, verb: Span, objects: Sequence[Suggestion]) -> Iterator[_NamedObject]:
        text = self.statement.text
        end_of_words = self.title.end if self.title else len(text)
        for order, found in enumerate(objects):
            span = found.span
            data = ActedOn(span.of(text), found.confidence, self.marks.meaning(span), order=order)
            data_first = span.start < verb.start
            if self.title and data_first and len(objects) == 1:
                name = self.title.of(text)  # "Member registration" is a name as it stands.
            else:
                between = text[min(verb.end, span.end) : max(verb.start, span.start)]
                after = text[max(verb.end, span.end) : end_of_words]
                wording = TransactionWords(verb.of(text), data.text, between, after, data_first)
                name = self.language.transaction_name(wording)
            yield _NamedObject(data, name)

    def _without_object(self, span: Span, *, is_plain_verb: bool) -> _NamedObject:
        """Names a verb that has no marked object.

        In a title it acts on the rest of the title. A plain verb such as 查询 takes the topic,
        unless its own sentence says more.
        """
        text = self.statement.text
        verb = span.of(text)
        title = self.title.of(text) if self.title else ""
        if title and title != verb:
            rest = title.replace(verb, "").strip()
            return _NamedObject(ActedOn(rest, is_borrowed=True), title)
        name = self._name(verb, after=text[span.end :])
        if is_plain_verb and self.topic.text and len(name.split()) <= _LONGEST_BARE_VERB:
            return _NamedObject(self.topic, self._name(verb, self.topic.text))
        return _NamedObject(ActedOn(), name)


class _Topics:
    """Remembers what each title and each passage is about, for verbs that have no object."""

    def __init__(self) -> None:
        self._of_title: dict[str, ActedOn] = {}
        self._of_passage: dict[int, ActedOn] = {}

    def note(self, statement: Statement, marks: Marks, objects: Sequence[Suggestion]) -> None:
        """Takes the statement's likeliest object, or else file, as the topic from here on."""
        names = objects or likeliest(marks.files, LEAST_OBJECT)
        if not names:
            return
        best = max(names, key=lambda name: name.confidence)
        meaning = marks.meaning(best.span)
        data = ActedOn(best.span.of(statement.text), best.confidence, meaning, is_borrowed=True)
        if statement.role.is_title:
            self._of_title[statement.text] = data
        else:
            self._of_passage[statement.passage] = data

    def of(self, statement: Statement) -> ActedOn:
        """Gives the topic of the nearest title above, or else of an earlier sentence."""
        for heading in reversed(statement.nearest_headings):
            if heading in self._of_title:
                return self._of_title[heading]
        return self._of_passage.get(statement.passage, ActedOn())
