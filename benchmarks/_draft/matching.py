"""Which drafted row is which function of a reference count.

This is the measure, so it shares no rule with the product: its idea of "the same name" is its own.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks._counted import squeezed
from counting.draft.rows import DraftRow
from counting.functions import Kind

Reference = dict[str, Any]
_CLOSING = "基本信息|信息|数据|记录|资料| information| info| data| records?| details"
_SMALL_WORDS = "a an the of to for my his her their our its all and or by as on from with s 的"
_LONGEST_NAME = 14
_PASSAGES = 3
_PASSAGE_LENGTH = 300


def _file_key(name: str) -> str:
    """A name without its closing word, its plural endings and its punctuation."""
    words = re.sub(f"(?<=..)(?:{_CLOSING})$", "", name.casefold().strip()).split()
    return squeezed("".join(re.sub("(?<=..)(?:ies|y|es|e|(?<!s)s)$", "", word) for word in words))


def is_that_file(row: DraftRow, reference: Reference) -> bool:
    names = [reference["name"], *reference["names"]]
    return any(_file_key(name) == _file_key(row.name) for name in names)


def _word_starts(text: str) -> list[str]:
    """Each Chinese character, and the first four letters of each word that carries meaning."""
    words = re.findall("[\u4e00-\u9fff]|[a-z0-9]+", text.casefold())
    return [word.removesuffix("s")[:4] for word in words if word not in _SMALL_WORDS.split()]


def _has_like_name(row: DraftRow, reference: Reference) -> bool:
    """Brief, half in the reference's words, and with half of its name or of one of its phrases."""
    own = _word_starts(row.name)
    wordings = [set(_word_starts(text)) for text in (reference["name"], *reference["phrases"])]
    known = set().union(*wordings)
    if not 0 < len(own) <= _LONGEST_NAME or 2 * sum(word in known for word in own) < len(own):
        return False
    for wording in wordings:
        if 2 * len(wording.intersection(own)) >= len(wording) and len(own) >= min(2, len(wording)):
            return True
    return False


def _has_same_place(row: DraftRow, reference: Reference) -> bool:
    if squeezed(row.name) == squeezed(reference["name"]):
        return True
    texts = [row.name, *(evidence.text for evidence in row.evidence[:_PASSAGES])]
    quoted = "\n".join(squeezed(text[:_PASSAGE_LENGTH]) for text in texts)
    return any(squeezed(phrase) in quoted for phrase in reference["phrases"])


def is_that_transaction(row: DraftRow, reference: Reference) -> bool:
    if (row.kind is Kind.EI) != (reference["type"] == "EI"):
        return False
    return _has_like_name(row, reference) and _has_same_place(row, reference)


def pair_rows(
    rows: Sequence[DraftRow],
    references: Sequence[Reference],
    fits: Callable[[DraftRow, Reference], bool],
) -> dict[int, Reference]:
    """As many one-to-one pairs as there can be, by row. Firm references are served first."""
    ordered = sorted(references, key=lambda reference: bool(reference.get("arguable")))
    choices = []
    for reference in ordered:
        choices.append([at for at, row in enumerate(rows) if fits(row, reference)])
    holder: dict[int, int] = {}

    def serve(claimant: int, asked: set[int]) -> bool:
        """Gives it a row, if need be one whose holder can move to another."""
        for at in choices[claimant]:
            if at in asked:
                continue
            asked.add(at)
            if at not in holder or serve(holder[at], asked):
                holder[at] = claimant
                return True
        return False

    for claimant in range(len(ordered)):
        serve(claimant, set())
    return {at: ordered[claimant] for at, claimant in holder.items()}
