"""A made-up specification with as many functions as requirements."""

from typing import Any, NamedTuple

from benchmarks._faults.neighbours import made_up_name

# Each file has these rows. The first asks for the file, and the others for a transaction on it.
STEPS = (("keep", "ILF"), ("create", "EI"), ("update", "EI"), ("view", "EQ"))
FILES_PER_MODULE = 25


class Asked(NamedTuple):
    """One requirement, and the function that it asks for."""

    text: str
    file: str
    name: str
    kind: str
    module: str

    def as_row(self) -> dict[str, Any]:
        start = self.text.index(self.file)
        return {"text": self.text, "label": [[start, start + len(self.file), "DF"]]}


def asked(numbers: range) -> list[Asked]:
    rows = []
    for number in numbers:
        file_number, step = divmod(number, len(STEPS))
        verb, kind = STEPS[step]
        file = made_up_name(file_number)
        name = f"{verb.title()} {file}" if step else file
        module = f"Module {file_number // FILES_PER_MODULE}"
        rows.append(
            Asked(f"A clerk shall {verb} the {file} within a day.", file, name, kind, module)
        )
    return rows


def baseline_sheet(size: int) -> str:
    """Half of its functions are the project's too."""
    rows = asked(range(size // 2, size // 2 + size))
    lines = [f"{row.name},{row.kind},{row.module},12,2" for row in rows]
    return "\n".join(["Function name,Type,Module,DET,RET/FTR", *lines])
