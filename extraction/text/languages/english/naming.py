"""Names a transaction in English, from the words of its sentence."""

import re
from functools import lru_cache
from itertools import takewhile

from extraction.text.folding import capitalised
from extraction.text.languages.english.lexicon import (
    BE,
    CONJUNCTIONS,
    DETERMINERS,
    MODALS,
    PREPOSITIONS,
    SUBJECTS,
    VERBS,
    base_forms,
    is_participle,
)
from extraction.text.languages.english.words import part_of_speech
from extraction.text.languages.lexicon import TransactionWords, words

_OWNERS = words("my our your his her its their own all any each every his/her")
_NOTICES = words("notify alert remind warn inform")
_QUESTIONS = words("if whether when that which who what how where")
_PHRASE_OPENERS = PREPOSITIONS | words("along if when where")
_ABOUT = words("of on regarding")
_VAGUE = words("user users customer customers information data details list overview number")
_CLAUSE_END = re.compile(r"[,;:.!?()|]|\s(?:so|because|in order|and|or|using|as|while)\s")
# These are numbers of words.
_LONGEST_LINK = 5
_LONGEST_DIRECTION = 3
_SHORTEST_CUT = 5
_USUAL_NAME = 8
_LONGEST_NAME = 12
# The ending of a noun for an action, and that of its verb.
_ACTION_NOUNS = (
    ("ication", "y"),
    ("ration", "er"),
    ("llation", "l"),
    ("ation", "e"),
    ("ation", ""),
    ("ssion", "t"),
    ("ption", "be"),
    ("ion", "e"),
    ("ion", ""),
    ("ment", ""),
    ("ment", "e"),
    ("al", "e"),
    ("enance", "ain"),
    ("sis", "se"),
)


@lru_cache(maxsize=10_000)
def plain_verb(action: str) -> str:
    """Gives the dictionary form of a folded action: "create" for "creates" or "creation"."""
    plain = [_plain_word(word) for word in action.split()]
    for word in plain:
        verb = word.removesuffix("er")  # "Reminder" stands for "remind".
        if verb in _NOTICES:
            return verb
    if len(plain) > 1 and plain[0] in BE:
        del plain[0]
    return " ".join(plain)


def _plain_word(word: str) -> str:
    forms = base_forms(word)
    noun = word.removesuffix("s")
    for ending, replacement in _ACTION_NOUNS:
        if noun.endswith(ending):
            forms.append(noun.removesuffix(ending) + replacement)
    for form in forms:
        if form in VERBS:
            return form
    if part_of_speech(word) in ("VBZ", "VBG", "VBN", "VBD"):
        for form in forms[1:]:
            if part_of_speech(form) in ("VB", "VBP"):
                return form
    return word


def transaction_name(wording: TransactionWords) -> str:
    """Gives "Reserve a car" for "reserves a car", and "Member registration" as it stands."""
    written = wording.verb.lower()
    verb = plain_verb(written)
    data = wording.data.split()
    if not data and verb in _NOTICES and not _rest_of_clause(wording.after):
        name = [wording.verb.split()[-1]]
    elif not wording.data_first:
        name = [verb, *_link(wording), *data]
        rest = _rest_of_clause(wording.after)
        if verb in _NOTICES or _needs_more(name) or _completes(rest):
            name += rest
        else:
            name += takewhile(_is_noun, rest)
    elif wording.between.strip() or is_participle(written.split()[-1]):
        name = [verb, *data]
    else:
        name = [*data, wording.verb]
    return _tidied(name)


def _link(wording: TransactionWords) -> list[str]:
    """Gives the words that join a verb to its object: "for the" in "sign up for the newsletter"."""
    link = wording.between.split()
    if len(link) > _LONGEST_LINK or _CLAUSE_END.search(wording.between):
        return []
    verb = plain_verb(wording.verb.lower())
    was_a_noun = verb not in _NOTICES and verb != wording.verb.lower()
    if was_a_noun and link and link[0] in _ABOUT:
        return link[1:]  # "Creation of" has become "create".
    return link


def _completes(rest: list[str]) -> bool:
    """Says whether a few more words tell whose or where to: "of a berth", "to my wishlist"."""
    if not rest:
        return False
    if rest[0] in ("to", "from"):
        return len(rest) <= _LONGEST_DIRECTION
    return rest[0] == "of"


def _is_noun(word: str) -> bool:
    return word.isalpha() and part_of_speech(word.lower()) in ("NN", "NNS")


def _needs_more(name: list[str]) -> bool:
    """Says whether the name tells too little without the rest of its clause."""
    return len(name) == 1 or name[-1].lower() in _VAGUE or not _QUESTIONS.isdisjoint(name)


def _rest_of_clause(after: str) -> list[str]:
    return _CLAUSE_END.split(after, maxsplit=1)[0].split()


def _tidied(name: list[str]) -> str:
    """Drops owners, except from a clause that needs them, and cuts a long name between phrases."""
    kept = name
    if _QUESTIONS.isdisjoint(name):
        kept = [word for word in name if word.lower() not in _OWNERS] or name
    if len(kept) > _USUAL_NAME:
        breaks = [at for at in range(_SHORTEST_CUT, len(kept)) if kept[at] in _PHRASE_OPENERS]
        kept = kept[: min([*breaks, _LONGEST_NAME])]
        while len(kept) > 2 and _leaves_open(kept[-1].lower()):
            kept.pop()
    return capitalised(" ".join(kept))


def _leaves_open(word: str) -> bool:
    """Says whether a name that ended on this word would sound cut off."""
    openers = (PREPOSITIONS, DETERMINERS, CONJUNCTIONS, MODALS, SUBJECTS, BE, _QUESTIONS)
    return any(word in listed for listed in openers)
