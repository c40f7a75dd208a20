from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batches(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Keeps memory, write transactions and the number of SQL parameters small."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
