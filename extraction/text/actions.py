"""What verbs and the words beside them say of a transaction, in any language.

Every text that is given here is already folded.
"""

import re
from collections.abc import Callable, Iterable

from extraction.records import Span
from extraction.text.languages import BY_CODE, in_any_language
from extraction.text.languages.lexicon import ActionWords


def _of_all_languages(verbs_of: Callable[[ActionWords], frozenset[str]]) -> frozenset[str]:
    verbs: set[str] = set()
    for language in BY_CODE.values():
        verbs |= verbs_of(language.actions)
    return frozenset(verbs)


NOUN_LIKE = _of_all_languages(lambda words: words.noun_like)
PRODUCING = _of_all_languages(lambda words: words.producing)
INSPECTING = _of_all_languages(lambda words: words.inspecting)
READING = _of_all_languages(lambda words: words.reading)

_TITLE = in_any_language(lambda language: language.actions.titles)
_DERIVED_DATA = in_any_language(lambda language: language.derived_data)
_DATA_ENDING = in_any_language(lambda language: language.actions.data_endings, "{}$")
_SHOWN = in_any_language(lambda language: language.actions.shown, "{}$")
_FRAGMENT = in_any_language(lambda language: language.actions.fragments)
_DENIAL = in_any_language(lambda language: language.actions.denials, "{}$")
_PURPOSE = in_any_language(lambda language: language.actions.purposes)
_UNCOUNTED = in_any_language(lambda language: language.actions.uncounted)
_LONGEST_DENIAL = 80


def unspaced_pattern(verbs: Iterable[str]) -> re.Pattern[str]:
    """Makes the pattern for these verbs of a language without spaces, except in a title: 管理员."""
    longest_first = sorted(verbs, key=len, reverse=True)
    any_verb = "|".join(map(re.escape, longest_first))
    return re.compile(f"(?:{any_verb})(?!{_TITLE.pattern})")


def has_derived_data(text: str) -> bool:
    """Says whether an output is worked out, and not just retrieved."""
    return bool(_DERIVED_DATA.search(text))


def ends_as_data(name: str) -> bool:
    """Says whether a name is of data even if a verb opens it: "change requests", 修改记录."""
    return bool(_DATA_ENDING.search(name))


def ends_as_shown(name: str) -> bool:
    """Says whether a name is of something shown even if it opens like an input."""
    return bool(_SHOWN.search(name))


def is_fragment(name: str) -> bool:
    """Says whether a name is of a sort order, a tab or a step of another transaction."""
    return bool(_FRAGMENT.search(name))


def is_denied(text: str, verb: Span) -> bool:
    """Says whether the text forbids what the verb does: "cannot delete"."""
    return bool(_DENIAL.search(text[max(verb.start - _LONGEST_DENIAL, 0) : verb.start]))


def is_purpose(text: str, verb: Span) -> bool:
    """Says whether the verb stands in the "so that" clause of a story."""
    # A story that opens with its purpose has its wish after it.
    return bool(_PURPOSE.search(text, 1, verb.start))


def is_uncounted(verb: str) -> bool:
    """Says whether the rules of counting make no transaction of a verb in its plain form."""
    return bool(_UNCOUNTED.fullmatch(verb))
