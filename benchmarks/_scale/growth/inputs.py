"""Makes one project's files from a seed: a specification, its next version and count sheets."""

import csv
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks._web.specification import as_pdf, as_word
from extraction.formats import write_records
from extraction.records import Record, Span
from extraction.starter.specifications import (
    Specification,
    parse_specification,
    specification_files,
)

SENTENCES_PER_REQUIREMENT = 2
# The next version changes one requirement in so many.
CHANGED_EVERY = 20
# The baseline has one in so many of the claimed functions.
IN_BASELINE_EVERY = 3


@dataclass(frozen=True)
class ClaimedFunction:
    name: str
    kind: str
    module: str


@dataclass(frozen=True)
class ProjectFiles:
    requirements: list[Record]
    labelled: Path
    """The requirements with their labels, as JSON Lines. The documents have no labels."""
    word: Path
    pdf: Path
    next_version: Path
    claim: Path
    baseline: Path


def write_inputs(folder: Path, size: int, seed: int) -> ProjectFiles:
    """Writes a specification of `size` requirements, with a module for each business domain."""
    requirements: list[Record] = []
    claim: list[ClaimedFunction] = []
    for number, specification in enumerate(shuffled_specifications(seed), 1):
        module = f"{specification.domain.capitalize()} {number}"
        requirements += requirements_of(specification, module)
        claim += functions_of(specification, module)
        if len(requirements) >= size:
            break
    requirements = requirements[:size]
    labelled = write_requirements(folder / "specification.jsonl", requirements)
    revised = write_requirements(folder / "next-version.jsonl", with_changes(requirements))
    return ProjectFiles(
        requirements=requirements,
        labelled=labelled,
        word=as_word(labelled),
        pdf=as_pdf(labelled),
        next_version=as_word(revised),
        claim=write_sheet(folder / "claim.csv", claim),
        baseline=write_sheet(folder / "baseline.csv", claim[::IN_BASELINE_EVERY]),
    )


def shuffled_specifications(seed: int) -> Iterator[Specification]:
    """Gives the starter corpus's specifications, a Chinese one and an English one in turn."""
    chance = random.Random(seed)
    chinese = specification_files("zh")
    english = specification_files("en")
    chance.shuffle(chinese)
    chance.shuffle(english)
    for pair in zip(chinese, english, strict=False):
        for path in pair:
            yield parse_specification(path.read_text(encoding="utf-8"), path.stem)


def requirements_of(specification: Specification, module: str) -> Iterator[Record]:
    """Joins its whole sentences into labelled requirements."""
    sentences = [
        Record(example.statement.text, example.data_functions)
        for example in specification.examples
        if example.statement.text.endswith((".", "。"))
    ]
    for first in range(0, len(sentences), SENTENCES_PER_REQUIREMENT):
        yield joined(sentences[first : first + SENTENCES_PER_REQUIREMENT], module)


def joined(sentences: Sequence[Record], module: str) -> Record:
    text = ""
    spans = []
    for sentence in sentences:
        spans += [Span(len(text) + start, len(text) + end) for start, end in sentence.spans or ()]
        text += sentence.text + " "
    return Record(text.rstrip(), tuple(spans), module=module)


def functions_of(specification: Specification, module: str) -> Iterator[ClaimedFunction]:
    for file in specification.files.values():
        yield ClaimedFunction(file.names[0], file.kind, module)
    for transaction in specification.transactions.values():
        # The corpus lists "Manage X" as one line, of a type that no count sheet has.
        kind = "EI" if transaction.kind == "CRUD" else transaction.kind
        yield ClaimedFunction(transaction.name, kind, module)


def with_changes(requirements: Sequence[Record]) -> list[Record]:
    changed = list(requirements)
    for index in range(0, len(changed), CHANGED_EVERY):
        changed[index] = replace(changed[index], text=f"{changed[index].text} (TBD)")
    return changed


def write_requirements(path: Path, requirements: Sequence[Record]) -> Path:
    with path.open("wb") as file:
        write_records(requirements, "jsonl", file)
    return path


def write_sheet(path: Path, functions: Sequence[ClaimedFunction]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["Function name", "Type", "Module"])
        sheet.writerows([function.name, function.kind, function.module] for function in functions)
    return path
