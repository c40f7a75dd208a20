"""English puts the verb before its object, unless the sentence is passive."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from extraction.records import Span
from extraction.text.languages.english import lexicon
from extraction.text.languages.english.lexicon import (
    BE,
    CONJUNCTIONS,
    DETERMINERS,
    MODALS,
    PREPOSITIONS,
    PRONOUNS,
)

_WORD = re.compile(r"\w+(?:['-]\w+)*|[^\w\s\"']")
_NAME = "<name>"
_EDGE = "<edge>"
_NEVER_VERBS = (
    DETERMINERS
    | PRONOUNS
    | PREPOSITIONS
    | CONJUNCTIONS
    | MODALS
    | lexicon.SUBJECTS
    | (BE - {"get", "gets"})
)
_RELATIVES = ("that", "which", "who")
_ARTICLES = DETERMINERS - {"that"}
_STARTS_OBJECT = DETERMINERS | {_NAME, "it", "them"}
# How many words may stand between a name and its verb. It also keeps the time linear.
_REACH = 40


def find_verbs(sentence: str, names: Sequence[Span]) -> list[list[Span]]:
    tokens = [Span(*match.span()) for match in _WORD.finditer(sentence)]
    starts = [token.start for token in tokens]
    ends = [token.end for token in tokens]
    places = [(bisect_right(ends, name.start), bisect_left(starts, name.end)) for name in names]
    words = [token.of(sentence) for token in tokens]
    for first, stop in places:
        words[first:stop] = [_NAME] * (stop - first)
    parse = _Parse(words)

    def span_of(verb: int) -> Span:
        last = verb + 1 if parse.has_particle(verb) else verb
        return Span(starts[verb], ends[last])

    return [list(map(span_of, parse.verbs_of(first, stop))) for first, stop in places]


def _has_ending_s(word: str) -> bool:
    return word.endswith("s") and not word.endswith("ss")


class _Parse:
    """Marks the verbs of one sentence from left to right, each by the words around it."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.active: set[int] = set()
        self.passive: set[int] = set()
        self.partner: dict[int, int] = {}  # from "delete" to "add" in "add or delete"
        # Once a clause has its verb, "order" in "view the sales order list" is a noun.
        self.awaits_verb = True
        for at, word in enumerate(words):
            if word[0].isalpha() and word not in _NEVER_VERBS and not lexicon.is_adverb(word):
                self._mark(at)
            if word in lexicon.BEFORE_CLAUSE:
                self.awaits_verb = True
            elif at in self.active or at in self.passive:
                self.awaits_verb = False

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else _EDGE

    def _before(self, at: int, also: frozenset[str] = frozenset()) -> int:
        """Finds the last word that is no adverb and not in `also`. Gives -1 if there is none."""
        for place in range(at - 1, max(at - _REACH, -1), -1):
            word = self.words[place]
            if not lexicon.is_adverb(word) and word not in also:
                return place
        return -1

    def has_particle(self, verb: int) -> bool:
        if f"{self.words[verb]} {self.word(verb + 1)}" in lexicon.FIXED_PHRASES:
            return True
        return self.word(verb + 1) in lexicon.PARTICLES and self.word(verb + 2) != "to"

    def _mark(self, at: int) -> None:
        word = self.words[at]
        before = self._before(at)
        joined = self._before(at, CONJUNCTIONS) if self.word(before) in CONJUNCTIONS else -1
        if self.word(joined) in lexicon.PARTICLES or self.word(joined) == "for":
            joined -= 1
        if lexicon.is_participle(word) and (self.word(before) in BE or joined in self.passive):
            self.passive.add(at)
            if joined in self.passive:
                self.partner[at] = joined
        elif joined in self.active:
            self.active.add(at)
            self.partner[at] = joined
        elif self._is_active(at, before):
            self.active.add(at)

    def _is_active(self, at: int, before: int) -> bool:
        word = self.words[at]
        previous = self.word(before)
        following = self.word(at + 1)
        known = lexicon.is_known_verb(word)
        has_object = following in _STARTS_OBJECT
        if previous in lexicon.SUBJECTS:
            is_auxiliary = word == "have" and lexicon.is_participle(following)
            return not is_auxiliary
        if previous in MODALS:
            return True
        if previous == "to" and self.word(before - 1) in lexicon.BEFORE_INFINITIVE:
            return True
        if previous in _ARTICLES:
            return False
        if word.endswith("ed") and not word.endswith("eed") and word not in lexicon.VERBS:
            return has_object and (
                previous in _RELATIVES or (self.awaits_verb and _has_ending_s(previous))
            )
        if word.endswith("ing") and word not in lexicon.VERBS:
            if before in self.active:
                return previous in lexicon.BEFORE_GERUND or following in _ARTICLES
            return known and has_object
        if previous == "to":
            is_bare = known and not _has_ending_s(word)
            return following in DETERMINERS or is_bare
        follows_word = previous[0].isalpha() or previous == _NAME or previous in CONJUNCTIONS
        if not follows_word:
            is_command = known and following not in MODALS and not word.endswith("s")
            return is_command or following in _ARTICLES
        if previous in PREPOSITIONS or before in self.active:
            return False
        next_verb = following in CONJUNCTIONS and lexicon.is_known_verb(self.word(at + 2))
        if previous in CONJUNCTIONS:
            bare = word in lexicon.VERBS and following not in CONJUNCTIONS | {"of", ".", _EDGE}
            return following in _ARTICLES or (known and (has_object or next_verb or bare))
        # After its subject: "the clerk cancels the order", "clerks cancel orders".
        if not self.awaits_verb:
            return known and following in _ARTICLES
        if _has_ending_s(word) != _has_ending_s(previous) or previous in _RELATIVES:
            return has_object or (known and following not in MODALS | BE | {"of"})
        return known and (has_object or next_verb)

    def verbs_of(self, first: int, stop: int) -> list[int]:
        left = self._verb_before(first)
        is_object = left is not None and not self._opens_clause(left, first)
        right = None if is_object else self._passive_after(stop)
        if right is not None:
            verbs = [right]
            for at in range(right + 1, right + _REACH):
                if self.partner.get(at) == verbs[-1]:
                    verbs.append(at)
            return verbs
        verbs = [] if left is None else [left]
        while verbs and verbs[0] in self.partner and len(verbs) < _REACH:
            verbs.insert(0, self.partner[verbs[0]])
        return verbs

    def _verb_before(self, first: int) -> int | None:
        for at in range(first - 1, max(first - _REACH, -1), -1):
            # In "know when orders arrive", the clause is itself the object.
            opens_clause = self.words[at] in lexicon.CLAUSE_OPENERS
            if opens_clause and self.word(at - 1) not in lexicon.BEFORE_QUESTION:
                return None
            if at in self.active:
                return at
            if at in self.passive and self.word(at + 1) in ("of", "about", "with", _NAME):
                return at
        return None

    def _opens_clause(self, verb: int, first: int) -> bool:
        """Whether a clause follows the verb, as in "ensure that orders are kept"."""
        between = self.words[verb + 1 : first]
        return self.words[verb] in lexicon.INTRODUCERS or "that" in between or "," in between

    def _passive_after(self, stop: int) -> int | None:
        in_relative_clause = False
        for at in range(stop, min(stop + _REACH, len(self.words))):
            word = self.words[at]
            if word in lexicon.CLAUSE_OPENERS:
                return None
            if word in _RELATIVES:
                in_relative_clause = True
            elif at in self.passive or at in self.active:
                if not in_relative_clause:
                    return at if at in self.passive else None
                in_relative_clause = False
        return None
