"""How a draft compares with its reference count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import Any, NamedTuple

from benchmarks._draft.matching import Fits, Reference, is_that_file, is_that_transaction, pair_rows
from counting.draft.rows import Draft, DraftRow
from counting.functions import Function, Kind
from counting.rulesets import rule_set

RULES = "cn-estimated@1"
Outcomes = Counter[str]
"""How many rows are `right` and `wrong`, and how many references are `firm`.

Of the right rows, `typed` have the right type, `outputs` are EOs, and `typed_outputs` are both.
"""


class JudgedRow(NamedTuple):
    confidence: float
    is_right: bool


@dataclass(frozen=True)
class DraftScore:
    files: Outcomes
    transactions: Outcomes
    with_perhaps: Outcomes
    classes: Outcomes | None
    """Against the domain classes that people chose, where the document has them."""
    size_error: float
    range_holds: bool
    range_width: float
    """The further end of the range, as a share of the size."""
    judged_rows: Sequence[JudgedRow]


def count_outcomes(
    rows: Sequence[DraftRow], references: Sequence[Reference], fits: Fits
) -> Outcomes:
    """Counts the right and the wrong rows. One for an arguable reference is neither."""
    pairs = pair_rows(rows, references, fits)
    firm = [reference for reference in references if not reference.get("arguable")]
    counts: Outcomes = Counter(wrong=len(rows) - len(pairs), firm=len(firm))
    for index, reference in pairs.items():
        if not reference.get("arguable"):
            is_typed = rows[index].kind == reference.get("type")
            counts.update(right=1, typed=is_typed)
            if reference.get("type") == "EO":
                counts.update(outputs=1, typed_outputs=is_typed)
    return counts


def f1(counts: Outcomes) -> float:
    return 2 * counts["right"] / max(1, counts["right"] + counts["wrong"] + counts["firm"])


def counted_share(reference: Reference) -> float:
    """Gives how much of a function counts: half, if it is arguable."""
    return 0.5 if reference["arguable"] else 1


def reference_size(count: dict[str, Any]) -> float:
    rules = rule_set(RULES)
    size = 0.0
    for reference in count["files"] + count["processes"]:
        weight = rules.weight(Function("", Kind(reference["type"])))
        size += float(weight) * counted_share(reference)
    return size


def file_rows(rows: Sequence[DraftRow]) -> list[DraftRow]:
    return [row for row in rows if row.kind.is_data]


def transaction_rows(rows: Sequence[DraftRow]) -> list[DraftRow]:
    return [row for row in rows if not row.kind.is_data]


def score_draft(draft: Draft, count: dict[str, Any]) -> DraftScore:
    files = file_rows(draft.functions)
    transactions = transaction_rows(draft.functions)
    all_files = file_rows(draft.functions + draft.perhaps)
    all_transactions = transaction_rows(draft.functions + draft.perhaps)
    classes = _domain_classes(count)
    right_size = reference_size(count)
    low, high = draft.range
    least_ratio, greatest_ratio = draft.spread
    return DraftScore(
        files=count_outcomes(files, count["files"], is_that_file),
        transactions=count_outcomes(transactions, count["processes"], is_that_transaction),
        with_perhaps=(
            count_outcomes(all_files, count["files"], is_that_file)
            + count_outcomes(all_transactions, count["processes"], is_that_transaction)
        ),
        classes=count_outcomes(files, classes, is_that_file) if classes else None,
        size_error=float(draft.unadjusted) / right_size - 1,
        range_holds=low <= right_size <= high,
        range_width=max(1 - least_ratio, greatest_ratio - 1),
        judged_rows=[
            *judge_rows(all_files, count["files"], is_that_file),
            *judge_rows(all_transactions, count["processes"], is_that_transaction),
        ],
    )


def _domain_classes(count: dict[str, Any]) -> list[Reference]:
    """Gives the classes that the document's authors drew, in the shape of reference files."""
    classes = count.get("authors", {}).get("classes", [])
    return [{"name": names[0], "names": names} for names in classes]


def judge_rows(
    rows: Sequence[DraftRow], references: Sequence[Reference], fits: Fits
) -> list[JudgedRow]:
    """Says of each row whether it is the likeliest one for some firm reference.

    A row that only an arguable reference takes is left out.
    """
    free = sorted(references, key=lambda reference: reference["arguable"])
    verdicts = []
    for row in sorted(rows, key=lambda row: -row.confidence):
        taken = next((reference for reference in free if fits(row, reference)), None)
        if taken is None:
            verdicts.append(JudgedRow(row.confidence, is_right=False))
            continue
        free.remove(taken)
        if not taken["arguable"]:
            verdicts.append(JudgedRow(row.confidence, is_right=True))
    return verdicts


def summarise(scores: Sequence[DraftScore]) -> dict[str, float]:
    """Gives the figures of several documents. Each weighs the same, but in the shares of types."""
    pooled: Outcomes = Counter()
    for score in scores:
        pooled += score.files + score.transactions
    figures = {
        "files": mean(f1(score.files) for score in scores),
        "transactions": mean(f1(score.transactions) for score in scores),
        "size error": median(abs(score.size_error) for score in scores),
        "recall with perhaps": mean(_recall(score.with_perhaps) for score in scores),
        "right type": pooled["typed"] / max(1, pooled["right"]),
        "EOs as EO": pooled["typed_outputs"] / max(1, pooled["outputs"]),
        "range holds": mean(score.range_holds for score in scores),
        "range width": max(score.range_width for score in scores),
    }
    against_classes = [f1(score.classes) for score in scores if score.classes]
    if against_classes:
        figures["people's classes"] = mean(against_classes)
    return figures


def _recall(counts: Outcomes) -> float:
    return counts["right"] / counts["firm"]
