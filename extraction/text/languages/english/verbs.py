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
_AFTER_A_LISTED_NOUN = CONJUNCTIONS | {"of", ".", _EDGE}
_AFTER_A_SUBJECT = MODALS | BE | {"of"}
# How many words may stand between a name and its verb. It also keeps the time linear.
_REACH = 40


def find_verbs(sentence: str, names: Sequence[Span]) -> list[list[Span]]:
    """Finds the verbs that govern each name of a folded sentence."""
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

    verbs_by_name = []
    for first, stop in places:
        verbs_by_name.append([span_of(verb) for verb in parse.verbs_of(first, stop)])
    return verbs_by_name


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
        """Says whether the next word belongs to the verb, as in "set up"."""
        if f"{self.words[verb]} {self.word(verb + 1)}" in lexicon.FIXED_PHRASES:
            return True
        return self.word(verb + 1) in lexicon.PARTICLES and self.word(verb + 2) != "to"

    def _mark(self, at: int) -> None:
        """Notes the word as an active or a passive verb, if it is one."""
        word = self.words[at]
        before = self._before(at)
        joined = self._joined_to(at) if self.word(before) in CONJUNCTIONS else -1
        if lexicon.is_participle(word) and (self.word(before) in BE or joined in self.passive):
            self.passive.add(at)
            if joined in self.passive:
                self.partner[at] = joined
        elif joined in self.active:
            self.active.add(at)
            self.partner[at] = joined
        elif self._is_active(at, before):
            self.active.add(at)

    def _joined_to(self, at: int) -> int:
        """Finds the word that a conjunction joins this one to: "look" in "look up and edit"."""
        joined = self._before(at, CONJUNCTIONS)
        if self.word(joined) in lexicon.PARTICLES or self.word(joined) == "for":
            return joined - 1
        return joined

    def _is_active(self, at: int, before: int) -> bool:
        """Says whether a word is an active verb. `before` is the last word that is no adverb."""
        word = self.words[at]
        previous = self.word(before)
        if previous in lexicon.SUBJECTS:
            is_auxiliary = word == "have" and lexicon.is_participle(self.word(at + 1))
            return not is_auxiliary
        if previous in MODALS:
            return True
        if previous == "to" and self.word(before - 1) in lexicon.BEFORE_INFINITIVE:
            return True
        if previous in _ARTICLES:
            return False
        if word not in lexicon.VERBS:
            if word.endswith("ed") and not word.endswith("eed"):
                return self._is_past_tense(at, previous)
            if word.endswith("ing"):
                return self._is_gerund(at, before)
        if previous == "to":
            return self._is_infinitive(at)
        follows_word = previous[0].isalpha() or previous == _NAME or previous in CONJUNCTIONS
        if not follows_word:
            return self._is_command(at)
        if previous in PREPOSITIONS or before in self.active:
            return False
        if previous in CONJUNCTIONS:
            return self._is_next_step(at)
        return self._follows_its_subject(at, previous)

    def _has_object(self, at: int) -> bool:
        return self.word(at + 1) in _STARTS_OBJECT

    def _opens_list_of_verbs(self, at: int) -> bool:
        return self.word(at + 1) in CONJUNCTIONS and lexicon.is_known_verb(self.word(at + 2))

    def _is_past_tense(self, at: int, previous: str) -> bool:
        """As in "who placed the order", and not in "cancelled orders"."""
        follows_subject = self.awaits_verb and _has_ending_s(previous)
        return self._has_object(at) and (previous in _RELATIVES or follows_subject)

    def _is_gerund(self, at: int, before: int) -> bool:
        """As in "start editing orders" and "by scanning a ticket"."""
        if before in self.active:
            return self.word(before) in lexicon.BEFORE_GERUND or self.word(at + 1) in _ARTICLES
        return lexicon.is_known_verb(self.words[at]) and self._has_object(at)

    def _is_infinitive(self, at: int) -> bool:
        """As in "to cancel orders", and not in "to customers"."""
        word = self.words[at]
        is_bare = lexicon.is_known_verb(word) and not _has_ending_s(word)
        return is_bare or self.word(at + 1) in DETERMINERS

    def _is_command(self, at: int) -> bool:
        """As in "Cancel the order", at the start of the sentence or after a mark."""
        word = self.words[at]
        following = self.word(at + 1)
        is_bare = lexicon.is_known_verb(word) and not word.endswith("s")
        return (is_bare and following not in MODALS) or following in _ARTICLES

    def _is_next_step(self, at: int) -> bool:
        """As "prints" in "opens the order and prints it"."""
        word = self.words[at]
        following = self.word(at + 1)
        if following in _ARTICLES:
            return True
        if not lexicon.is_known_verb(word):
            return False
        is_bare = word in lexicon.VERBS and following not in _AFTER_A_LISTED_NOUN
        return is_bare or self._has_object(at) or self._opens_list_of_verbs(at)

    def _follows_its_subject(self, at: int, previous: str) -> bool:
        """As in "the clerk cancels the order" and "clerks cancel orders"."""
        word = self.words[at]
        following = self.word(at + 1)
        is_known = lexicon.is_known_verb(word)
        if not self.awaits_verb:
            return is_known and following in _ARTICLES
        agrees_in_number = _has_ending_s(word) != _has_ending_s(previous)
        if agrees_in_number or previous in _RELATIVES:
            return self._has_object(at) or (is_known and following not in _AFTER_A_SUBJECT)
        return is_known and (self._has_object(at) or self._opens_list_of_verbs(at))

    def verbs_of(self, first: int, stop: int) -> list[int]:
        """Finds the verbs that govern the name whose words run from `first` to before `stop`."""
        left = self._verb_before(first)
        is_object = left is not None and not self._opens_clause(left, first)
        if not is_object:
            right = self._passive_after(stop)
            if right is not None:
                return self._with_later_partners(right)
        if left is None:
            return []
        return self._with_earlier_partners(left)

    def _with_later_partners(self, verb: int) -> list[int]:
        verbs = [verb]
        for at in range(verb + 1, verb + _REACH):
            if self.partner.get(at) == verbs[-1]:
                verbs.append(at)
        return verbs

    def _with_earlier_partners(self, verb: int) -> list[int]:
        verbs = [verb]
        while verbs[0] in self.partner and len(verbs) < _REACH:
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
        """Says whether a clause follows the verb, as in "ensure that orders are kept"."""
        between = self.words[verb + 1 : first]
        return self.words[verb] in lexicon.INTRODUCERS or "that" in between or "," in between

    def _passive_after(self, stop: int) -> int | None:
        """Finds the verb of a name that is its clause's subject, if that verb is passive."""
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
