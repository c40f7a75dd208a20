"""Short ways to write functions."""

from counting.functions import Change, Function, Kind, Reuse


def sized(text, change=Change.ADDED):
    """From "ILF 1/3 1/4; EI 2/5", where r/d is r RETs or FTRs and d DETs."""
    functions = []
    for kind, *sizes in map(str.split, text.split(";")):
        for number, size in enumerate(sizes):
            refs, dets = map(int, size.split("/"))
            functions.append(
                Function(f"{change} {kind} {number}", Kind(kind), change, dets=dets, refs=refs)
            )
    return tuple(functions)


def many(reuse=Reuse.LOW, complexity=None, **numbers):
    return tuple(
        Function(f"{reuse} {kind} {number}", Kind(kind), reuse=reuse, complexity=complexity)
        for kind, count in numbers.items()
        for number in range(count)
    )


def named(*rows):
    """From "ILF Orders", "EI Add order"."""
    return [
        row if isinstance(row, Function) else Function(row.split(" ", 1)[1], Kind(row.split()[0]))
        for row in rows
    ]
