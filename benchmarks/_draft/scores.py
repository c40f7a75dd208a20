"""How a draft compares with its reference count."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import Any

from benchmarks._draft.matching import Reference, is_that_file, is_that_transaction, pair_rows
from counting.draft.rows import Draft, DraftRow
from counting.functions import Function, Kind
from counting.rulesets import rule_set

RULES = "cn-estimated@1"
Tally = Counter[str]


@dataclass(frozen=True)
class DraftScore:
    files: Tally
    transactions: Tally
    with_perhaps: Tally
    classes: Tally | None
    """Against the domain classes that people chose, where the document has them."""
    size_error: float
    range_holds: bool
    range_width: float
    """The further end of the range, as a share of the size."""
    stated: Sequence[tuple[float, bool]]
    """Each row's confidence, and whether it is right."""


def tally(
    rows: Sequence[DraftRow],
    references: Sequence[Reference],
    fits: Callable[[DraftRow, Reference], bool],
) -> Tally:
    """An arguable reference counts neither way."""
    pairs = pair_rows(rows, references, fits)
    counts: Tally = Counter(wrong=len(rows) - len(pairs))
    counts["firm"] = sum(not reference.get("arguable") for reference in references)
    for at, reference in pairs.items():
        if not reference.get("arguable"):
            is_typed = rows[at].kind == reference.get("type")
            counts.update(right=1, typed=is_typed)
            if reference.get("type") == "EO":
                counts.update(outputs=1, typed_outputs=is_typed)
    return counts


def f1(counts: Tally) -> float:
    return 2 * counts["right"] / max(1, counts["right"] + counts["wrong"] + counts["firm"])


def reference_size(count: dict[str, Any]) -> float:
    """An arguable function counts half."""
    rules = rule_set(RULES)
    size = 0.0
    for reference in count["files"] + count["processes"]:
        weight = rules.weight(Function("", Kind(reference["type"])))
        size += float(weight) / (2 if reference["arguable"] else 1)
    return size


def _files(rows: Sequence[DraftRow]) -> list[DraftRow]:
    return [row for row in rows if row.kind.is_data]


def _transactions(rows: Sequence[DraftRow]) -> list[DraftRow]:
    return [row for row in rows if not row.kind.is_data]


def score(draft: Draft, count: dict[str, Any]) -> DraftScore:
    everything = draft.functions + draft.perhaps
    listed = count.get("authors", {}).get("classes", [])
    classes = [{"name": names[0], "names": names} for names in listed]
    size = float(draft.unadjusted)
    low, high = draft.range
    return DraftScore(
        files=tally(_files(draft.functions), count["files"], is_that_file),
        transactions=tally(_transactions(draft.functions), count["processes"], is_that_transaction),
        with_perhaps=tally(_files(everything), count["files"], is_that_file)
        + tally(_transactions(everything), count["processes"], is_that_transaction),
        classes=tally(_files(draft.functions), classes, is_that_file) if classes else None,
        size_error=size / reference_size(count) - 1,
        range_holds=low <= reference_size(count) <= high,
        range_width=max(1 - draft.spread[0], draft.spread[1] - 1),
        stated=[
            *judged(_files(everything), count["files"], is_that_file),
            *judged(_transactions(everything), count["processes"], is_that_transaction),
        ],
    )


def judged(
    rows: Sequence[DraftRow],
    references: Sequence[Reference],
    fits: Callable[[DraftRow, Reference], bool],
) -> list[tuple[float, bool]]:
    """Each row's confidence, and whether it is the likeliest row for some firm reference.

    A row that only an arguable reference takes is left out.
    """
    free = sorted(references, key=lambda reference: reference["arguable"])
    verdicts = []
    for row in sorted(rows, key=lambda row: -row.confidence):
        taken = next((reference for reference in free if fits(row, reference)), None)
        if taken:
            free.remove(taken)
        if not (taken and taken["arguable"]):
            verdicts.append((row.confidence, taken is not None))
    return verdicts


def summary(scores: Sequence[DraftScore]) -> dict[str, float]:
    """Each document weighs the same, except in the shares of types."""
    found: Tally = sum((each.files + each.transactions for each in scores), Counter())
    figures = {
        "files": mean(f1(each.files) for each in scores),
        "transactions": mean(f1(each.transactions) for each in scores),
        "size error": median(abs(each.size_error) for each in scores),
        "recall with perhaps": mean(
            each.with_perhaps["right"] / each.with_perhaps["firm"] for each in scores
        ),
        "right type": found["typed"] / max(1, found["right"]),
        "EOs as EO": found["typed_outputs"] / max(1, found["outputs"]),
        "range holds": mean(each.range_holds for each in scores),
        "range width": max(each.range_width for each in scores),
    }
    if classes := [f1(each.classes) for each in scores if each.classes]:
        figures["people's classes"] = mean(classes)
    return figures
