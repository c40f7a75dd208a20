"""The English words that show where a verb stands. A verb need not be listed to be found."""

from functools import lru_cache

from extraction.text.languages.english import actions
from extraction.text.languages.lexicon import words

MODALS = words("""
    can cannot could may might must shall should will would please don't doesn't can't won't
""")
SUBJECTS = words("i we you they he she")
BE = words("be is are was were been being am get gets got")
DETERMINERS = words("""
    a an the my our your his her its their this that these those each every all any some no another
    other both new existing one two three several multiple many more such
""")
PRONOUNS = words("it them me us him you which what who whom whose how when where why whether if")
PREPOSITIONS = words("""
    about across after against as at before between by during for from in into of on onto over per
    through to under upon via with within without while
""")
CONJUNCTIONS = words("and or , / & then but")
ADVERBS = words("""
    not also only just then always never still again first now later even either better further re -
    bulk auto
""")
PARTICLES = words("up down out off")
FIXED_PHRASES = ("log in", "log on", "sign in", "check in", "fill in", "keep track", "make sure")
# A new clause starts here, so an earlier verb does not reach past it.
CLAUSE_OPENERS = words("so because when whenever if once unless until while although ;")
BEFORE_CLAUSE = CLAUSE_OPENERS | words(
    "that which who whether how where , : let lets help helps ensure sure"
)

# After these, "to" brings a verb and not a noun.
BEFORE_INFINITIVE = words("""
    want wants need needs like love wish wishes able unable ability abilities capability option
    possibility possible way have has try tries order how allowed permitted required expect going
    choose chooses authorized
""")
BEFORE_GERUND = words("""
    begin start continue keep stop finish avoid try allow support enable consider
""")
BEFORE_QUESTION = words("know see understand learn check out tell determine verify indicate show")
# These only introduce the verb that matters: "I want orders to be kept".
INTRODUCERS = words("want wants need needs like wish wishes able")

# These have a meaning in the name of a transaction, but in a sentence they are nouns.
_NOUNS = words("inquiry enquiry login logon reference")
_LISTED = words(" ".join([*actions.VERBS.values(), actions.OTHER_VERBS]))
VERBS = frozenset(verb for verb in _LISTED - _NOUNS if " " not in verb)

IRREGULAR_FORMS = {
    "bought": "buy",
    "built": "build",
    "chosen": "choose",
    "found": "find",
    "frozen": "freeze",
    "given": "give",
    "has": "have",
    "held": "hold",
    "hidden": "hide",
    "kept": "keep",
    "known": "know",
    "made": "make",
    "paid": "pay",
    "seen": "see",
    "sent": "send",
    "shown": "show",
    "sold": "sell",
    "taken": "take",
    "withdrawn": "withdraw",
    "written": "write",
    "read": "read",
    "set": "set",
    "reset": "reset",
    "put": "put",
    "split": "split",
}
_ENDINGS = (
    ("ies", "y"),
    ("ied", "y"),
    ("s", ""),
    ("es", ""),
    ("d", ""),
    ("ed", ""),
    ("ing", "e"),
    ("ing", ""),
)


def base_forms(word: str) -> list[str]:
    """Gives what a lower-case verb may be a form of, likeliest first."""
    forms = [IRREGULAR_FORMS.get(word, word)]
    for ending, replacement in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1:
            forms.append(stem + replacement)
            if ending in ("ed", "ing") and stem[-1] == stem[-2]:
                forms.append(stem[:-1])
    return forms


@lru_cache(maxsize=10_000)
def is_known_verb(word: str) -> bool:
    """Says whether a word is a form of a listed verb, even with "re" or "un" before it."""
    for form in base_forms(word):
        without_prefix = form.removeprefix("re").removeprefix("un").lstrip("-")
        if form in VERBS or without_prefix in VERBS:
            return True
    return False


def is_participle(word: str) -> bool:
    return word.endswith("ed") or (word in IRREGULAR_FORMS and word != "has")


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and word not in VERBS)
