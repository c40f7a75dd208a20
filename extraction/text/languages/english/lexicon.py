"""The English words that show where a verb stands. A verb need not be listed to be found."""

from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MODALS = _words(
    "can cannot could may might must shall should will would please don't doesn't can't won't"
)
SUBJECTS = _words("i we you they he she")
BE = _words("be is are was were been being am get gets got")
DETERMINERS = _words(
    "a an the my our your his her its their this that these those each every all any some no another other both "
    "new existing one two three several multiple many more such"
)
PRONOUNS = _words("it them me us him you which what who whom whose how when where why whether if")
PREPOSITIONS = _words(
    "about across after against as at before between by during for from in into of on onto over per through to "
    "under upon via with within without while"
)
CONJUNCTIONS = _words("and or , / & then but")
ADVERBS = _words(
    "not also only just then always never still again first now later even either better further re - bulk auto"
)
PARTICLES = _words("up down out off")
FIXED_PHRASES = ("log in", "log on", "sign in", "check in", "fill in", "keep track", "make sure")
# A new clause starts here, so an earlier verb does not reach past it.
CLAUSE_OPENERS = _words("so because when whenever if once unless until while although ;")
BEFORE_CLAUSE = CLAUSE_OPENERS | _words(
    "that which who whether how where , : let lets help helps ensure sure"
)

# After these, "to" brings a verb and not a noun.
BEFORE_INFINITIVE = _words(
    "want wants need needs like love wish wishes able unable ability abilities capability option possibility "
    "possible way have has try tries order how allowed permitted required expect going choose chooses authorized"
)
BEFORE_GERUND = _words(
    "begin start continue keep stop finish avoid try allow support enable consider"
)
BEFORE_QUESTION = _words("know see understand learn check out tell determine verify indicate show")
# These only introduce the verb that matters: "I want orders to be kept".
INTRODUCERS = _words("want wants need needs like wish wishes able")

VERBS = _words("""
accept access accumulate acknowledge acquire activate add adjust administer aggregate alert allocate allow alter amend
analyse analyze annotate answer append apply appoint approve archive arrange ask assess assign associate attach attend
audit authenticate authorise authorize avoid ban begin bill block book bookmark borrow browse build buy calculate call
cancel capture categorise categorize change charge chart check choose cite claim classify clean clear click clone close
collect combine comment commit communicate compare compile complete compute conduct configure confirm connect consult
contact contain control convert copy correct count create curate customise customize deactivate decline decrypt deduct
define delete deliver deny deploy deposit derive describe design destroy detect determine develop disable discard
discover dispatch display distribute download draft drop duplicate edit email embed enable encrypt enrol enroll ensure
enter erase escalate establish estimate evaluate examine exchange exclude execute explore export extend extract fetch
file fill filter finalise finalize find finish fix flag follow forecast format forward freeze fulfil fulfill gather
generate get give grade grant group handle harvest have hide highlight hold identify implement import include indicate
inform ingest initiate input inquire insert inspect install integrate invite invoice issue join keep know label launch
learn leave let limit link list load locate lock log look maintain make manage map mark match measure merge migrate
moderate modify monitor move navigate notify obtain offer open order organise organize override overwrite parse pay
perform persist pick place plan play populate post predict prepare present preserve prevent preview print prioritise
prioritize process produce prompt propose protect provide publish pull purchase purge push put query raise rank rate
read receive recommend reconcile record recover redeem refresh refund register reject release remind remove rename
renew reopen reorder replace reply report request require reschedule reserve reset resolve restore restrict retain
retrieve return revert review revise revoke run save scan schedule search see segment select sell send set settle share
ship show sign sort specify split start stop store stream submit subscribe suggest summarise summarize supply support
suspend switch sync synchronise synchronize tag take terminate test total track transfer translate transmit trigger
understand undo update upgrade upload use validate verify view visit visualise visualize void vote watch withdraw write
""")

IRREGULAR_FORMS = {
    "bought": "buy", "built": "build", "chosen": "choose", "found": "find", "frozen": "freeze", "given": "give",
    "has": "have", "held": "hold", "hidden": "hide", "kept": "keep", "known": "know", "made": "make", "paid": "pay",
    "seen": "see", "sent": "send", "shown": "show", "sold": "sell", "taken": "take", "withdrawn": "withdraw",
    "written": "write", "read": "read", "set": "set", "reset": "reset", "put": "put", "split": "split",
}  # fmt: skip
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
    """What a lower-case verb may be a form of, likeliest first; a word list settles which."""
    forms = [IRREGULAR_FORMS.get(word, word)]
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            forms.append(stem + replacement)
            if ending in ("ed", "ing") and stem[-1] == stem[-2]:
                forms.append(stem[:-1])
    return forms


@lru_cache(maxsize=10_000)
def is_known_verb(word: str) -> bool:
    return any(
        form in VERBS or form.removeprefix("re").removeprefix("un").lstrip("-") in VERBS
        for form in base_forms(word)
    )


def is_participle(word: str) -> bool:
    return word.endswith("ed") or (word in IRREGULAR_FORMS and word != "has")


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and word not in VERBS)
