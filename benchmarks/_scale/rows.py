"""A made-up specification with as many functions as requirements."""

from typing import Any, NamedTuple

from benchmarks._faults.neighbours import made_up_name

# Each file has these rows. The first asks for the file, and the others for a transaction on it.
STEPS = (("keep", "ILF"), ("create", "EI"), ("update", "EI"), ("view", "EQ"))
FILES_PER_MODULE = 25


class MadeUpRequirement(NamedTuple):
    """One requirement, and the function that it asks for."""

    text: str
    file: str
    name: str
    kind: str
    module: str

    def as_row(self) -> dict[str, Any]:
        """The line of JSON Lines that imports it, with its file labelled."""
        start = self.text.index(self.file)
        return {"text": self.text, "label": [[start, start + len(self.file), "DF"]]}


def made_up_requirements(numbers: range) -> list[MadeUpRequirement]:
    """The same number always gives the same requirement."""
    rows = []
    for number in numbers:
        file_number, step = divmod(number, len(STEPS))
        verb, kind = STEPS[step]
        file = made_up_name(file_number)
        name = f"{verb.title()} {file}" if step else file
        module = f"Module {file_number // FILES_PER_MODULE}"
        text = f"A clerk shall {verb} the {file} within a day."
        rows.append(MadeUpRequirement(text, file, name, kind, module))
    return rows


def baseline_sheet(size: int) -> str:
    """Writes a baseline as CSV. Half of its functions are also in a project of this size."""
    rows = made_up_requirements(range(size // 2, size // 2 + size))
    lines = [f"{row.name},{row.kind},{row.module},12,2" for row in rows]
    return "\n".join(["Function name,Type,Module,DET,RET/FTR", *lines])
