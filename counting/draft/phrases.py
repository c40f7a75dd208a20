"""Makes a phrase of each marked action: its verb, what it acts on, and a name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from counting.draft.objects import LEAST_OBJECT, likely_objects, objects_by_action
from counting.names import step_key
from counting.verbs import VerbAction, Verbs
from extraction.formats.ids import bare_title
from extraction.marking.marks import Marks, likeliest
from extraction.marking.statements import Role, Statement
from extraction.records import Span, Suggestion
from extraction.text import fold, name_key, tokenize
from extraction.text.actions import is_purpose, is_uncounted
from extraction.text.languages.base import Language
from extraction.text.languages.lexicon import TransactionWords
from extraction.text.names import loose_stem

_LEAST_ACTION = 0.02
_LIKELY = 0.3
_AGAINST_THE_RULES = 0.05
_LONGEST_TITLE = 12
# For EI, EO, EQ and CRUD.
_KIND_WEIGHTS = {
    VerbAction.QUERY: (0.05, 1, 1, 0.05),
    VerbAction.LOG_IN: (0.05, 0.05, 1, 0.05),
    VerbAction.CHANGE: (1, 0.1, 0.1, 0.1),
    VerbAction.DELETE: (1, 0.1, 0.1, 0.1),
    VerbAction.MAINTAIN: (0.3, 0.3, 0.3, 1),
}


class MarkedStatement(NamedTuple):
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
    chance: float
    kinds: np.ndarray
    meaning: np.ndarray | None
    verb: str
    """Folded, and in its dictionary form."""
    action: VerbAction
    step: str
    """Equal for verbs that do the same, such as "add" and "create"."""
    data: ActedOn
    name: str


def find_phrases(
    marked: Sequence[MarkedStatement], language: Language, verbs: Verbs
) -> list[Phrase]:
    topics = _Topics()
    phrases: list[Phrase] = []
    for position, (statement, marks, _) in enumerate(marked):
        actions = likeliest(marks.actions, _LEAST_ACTION) or _whole_name(statement)
        objects = likely_objects(marks, actions)
        if actions:
            is_alone = sum(action.confidence > _LIKELY for action in actions) <= 1
            title = short_title(statement) if statement.role.is_title and is_alone else None
            source = _PhraseMaker(
                position, statement, marks, title, topics.of(statement), language, verbs
            )
            owned = objects_by_action(statement.text, actions, objects, language)
            for action, own in zip(actions, owned, strict=True):
                phrases += source.phrases(action, own)
        topics.note(statement, marks, objects)
    return phrases


def short_title(statement: Statement) -> Span | None:
    """Where a title's own words are, after its number and id, if they are few enough for a name."""
    title = bare_title(statement.text)
    start = statement.text.find(title)
    if title and start >= 0 and len(tokenize(title)) <= _LONGEST_TITLE:
        return Span(start, start + len(title))
    return None


def _whole_name(statement: Statement) -> list[Suggestion]:
    """A use case or a feature with no marked action is still a candidate, by its whole name."""
    title = short_title(statement) if statement.role is Role.NAME else None
    return [Suggestion(*title, _LEAST_ACTION)] if title else []


def _in_line_with(kinds: np.ndarray, does: VerbAction) -> np.ndarray:
    """Where the lexicon knows that a verb only shows data, or changes it, the marker must yield."""
    if does not in _KIND_WEIGHTS:
        return kinds
    weighed = kinds * _KIND_WEIGHTS[does]
    return weighed / weighed.sum()


@dataclass(frozen=True)
class _PhraseMaker:
    """A statement that has actions."""

    position: int
    statement: Statement
    marks: Marks
    title: Span | None
    """Its words, if it is a title with one action, and so is already that action's name."""
    topic: ActedOn
    language: Language
    verbs: Verbs

    def phrases(self, action: Suggestion, objects: Sequence[Suggestion]) -> Iterator[Phrase]:
        """One for each object, or one with none."""
        span = action.span
        verb = self.language.plain_verb(name_key(span.of(self.statement.text)))
        listed = self.verbs.within(verb)
        does = self.verbs.action(listed or "")
        chance = action.confidence
        if is_uncounted(verb) or is_purpose(fold(self.statement.text), span):
            chance *= _AGAINST_THE_RULES

        if does is VerbAction.LOG_IN:
            named = [(ActedOn(), self._name(self.language.verbs_for(does)[0]))]
        elif objects:
            named = list(self._with_objects(span, objects))
        else:
            named = [self._without_object(span, is_plain_verb=listed == verb)]
        for data, name in named:
            yield Phrase(
                position=self.position,
                statement=self.statement,
                span=span,
                chance=chance,
                kinds=_in_line_with(self.marks.kinds(span), does),
                meaning=self.marks.meaning(span),
                verb=verb,
                action=does,
                step=step_key(listed or verb, does),
                data=data,
                name=name[0].upper() + name[1:],
            )

    def _name(self, verb: str, data: str = "", after: str = "") -> str:
        return self.language.transaction_name(TransactionWords(verb, data, after=after))

    def _with_objects(
        self, verb: Span, objects: Sequence[Suggestion]
    ) -> Iterator[tuple[ActedOn, str]]:
        text = self.statement.text
        for order, each in enumerate(objects):
            span = each.span
            data = ActedOn(span.of(text), each.confidence, self.marks.meaning(span), order=order)
            data_first = span.start < verb.start
            if self.title and data_first and len(objects) == 1:
                yield data, self.title.of(text)
                continue
            between = text[min(verb.end, span.end) : max(verb.start, span.start)]
            after = text[max(verb.end, span.end) : self.title.end if self.title else None]
            wording = TransactionWords(verb.of(text), data.text, between, after, data_first)
            yield data, self.language.transaction_name(wording)

    def _without_object(self, span: Span, *, is_plain_verb: bool) -> tuple[ActedOn, str]:
        """A plain verb such as 查询 takes the topic, unless its own sentence says more."""
        text = self.statement.text
        verb = span.of(text)
        if self.title and self.title.of(text) != verb:
            rest = self.title.of(text).replace(verb, "").strip()
            return ActedOn(rest, is_borrowed=True), self.title.of(text)
        name = self._name(verb, after=text[span.end :])
        if is_plain_verb and self.topic.text and len(name.split()) <= 2:
            return self.topic, self._name(verb, self.topic.text)
        return ActedOn(), name


class _Topics:
    """Remembers what each title and each passage is about, for verbs that have no object."""

    def __init__(self) -> None:
        self._of_title: dict[str, ActedOn] = {}
        self._of_passage: dict[int, ActedOn] = {}

    def note(self, statement: Statement, marks: Marks, objects: Sequence[Suggestion]) -> None:
        names = objects or likeliest(marks.files, LEAST_OBJECT)
        if not names:
            return
        best = max(names, key=lambda each: each.confidence)
        meaning = marks.meaning(best.span)
        data = ActedOn(best.span.of(statement.text), best.confidence, meaning, is_borrowed=True)
        if statement.role.is_title:
            self._of_title[statement.text] = data
        else:
            self._of_passage[statement.passage] = data

    def of(self, statement: Statement) -> ActedOn:
        for heading in reversed(statement.headings[-2:]):
            if heading in self._of_title:
                return self._of_title[heading]
        return self._of_passage.get(statement.passage, ActedOn())
