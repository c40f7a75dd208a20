"""How much a phrase sounds like past DF names.

It is an n-gram model, estimated here and scored by KenLM.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from extraction.messages import InputError
from extraction.messages import gettext as _

_START = "<s>"
_END = "</s>"
_UNKNOWN = "<unk>"
_DISCOUNT = 0.75
_NEVER = -99.0

Gram = tuple[str, ...]


def is_installed() -> bool:
    return find_spec("kenlm") is not None


class NameModel:
    """A language model of names, from the text of an ARPA file."""

    def __init__(self, arpa: bytes) -> None:
        if not is_installed():
            raise InputError(
                _("This model needs KenLM. Install DEX's “kenlm” extra, or train it again here.")
            )
        import kenlm

        self.arpa = arpa
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        with TemporaryDirectory() as folder:
            path = Path(folder, "names.arpa")
            path.write_bytes(arpa)
            self._kenlm = kenlm.Model(str(path), config)

    @classmethod
    def fit(cls, names: Iterable[Sequence[str]], order: int) -> "NameModel":
        arpa = kneser_ney([_without_spaces(words) for words in names], order)
        return cls(arpa.encode())

    def perplexity(self, words: Sequence[str]) -> float:
        return self._kenlm.perplexity(" ".join(_without_spaces(words)))


def _without_spaces(words: Sequence[str]) -> list[str]:
    return ["_".join(word.split()) for word in words]


def kneser_ney(names: Sequence[Sequence[str]], order: int) -> str:
    """Estimates an interpolated Kneser-Ney model in the ARPA format."""
    counts = _adjusted_counts(names, order)
    totals: dict[Gram, float] = defaultdict(float)
    spare: dict[Gram, float] = defaultdict(float)
    for gram, count in counts.items():
        totals[gram[:-1]] += count
        spare[gram[:-1]] += _DISCOUNT
    backoff = {context: spare[context] / total for context, total in totals.items()}

    vocabulary = sum(len(gram) == 1 for gram in counts) + 1  # With the unknown word.
    chances: dict[Gram, float] = {(): 1 / vocabulary}
    for gram in sorted(counts, key=len):
        context = gram[:-1]
        discounted = (counts[gram] - _DISCOUNT) / totals[context]
        chances[gram] = discounted + backoff[context] * chances[gram[1:]]
    unknown_chance = backoff[()] * chances.pop(())
    logs: dict[Gram, float] = {(_UNKNOWN,): math.log10(unknown_chance), (_START,): _NEVER}
    logs |= {gram: min(0.0, math.log10(chance)) for gram, chance in chances.items()}
    return _as_arpa(logs, backoff)


def _as_arpa(logs: Mapping[Gram, float], backoff: Mapping[Gram, float]) -> str:
    """Writes out each gram's log chance, and its backoff weight if it is a context."""
    sections = defaultdict(list)
    for gram, log in sorted(logs.items()):
        weight = f"\t{math.log10(backoff[gram]):.6f}" if gram in backoff else ""
        sections[len(gram)].append(f"{log:.6f}\t{' '.join(gram)}{weight}\n")
    header = "".join(f"ngram {size}={len(sections[size])}\n" for size in sorted(sections))
    body = "".join(f"\n\\{size}-grams:\n{''.join(sections[size])}" for size in sorted(sections))
    return f"\\data\\\n{header}{body}\n\\end\\\n"


def _adjusted_counts(names: Sequence[Sequence[str]], order: int) -> Counter[Gram]:
    """Counts a longest gram's occurrences, and the different words before a shorter one."""
    counts: Counter[Gram] = Counter()
    for words in names:
        marked = (_START, *words, _END)
        counts.update(marked[max(0, stop - order) : stop] for stop in range(2, len(marked) + 1))
    for size in range(order, 1, -1):
        counts.update([gram[1:] for gram in counts if len(gram) == size])
    return counts
