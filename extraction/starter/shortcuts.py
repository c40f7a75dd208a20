"""Fits the shortcuts past the top layers of the installed encoders, on the starter corpus."""

import random
from collections.abc import Sequence

import click
import numpy as np

from extraction.progress import silent
from extraction.starter.models import specification_records
from extraction.taggers.encoders import require_encoder
from extraction.taggers.lattice import batches_by_length
from extraction.taggers.threads import in_threads
from extraction.taggers.transformer.shortcut import Shortcut
from extraction.taggers.vectors import Encoder
from extraction.text import LANGUAGES

_STATEMENTS = 2000
_PIECES_AT_ONCE = 512


def fit_shortcut(encoder: Encoder, depth: int, texts: Sequence[str]) -> Shortcut:
    """Fits the shortcut past the layers above `depth`. Only their last group may reach there."""
    above = [at for at in encoder.layers[-1] if at > depth]
    transformer = encoder.open_transformer([[depth], above])
    windows = [encoder.cut(text).windows[0] for text in texts]

    def read(group: list[int]) -> dict[int, np.ndarray]:
        batch = transformer([windows[at] for at in group])
        # Without the opening and closing marks.
        return {at: batch[row, 1 : len(windows[at]) - 1] for row, at in enumerate(group)}

    groups = batches_by_length([len(window) for window in windows], _PIECES_AT_ONCE)
    by_window = in_threads(read, groups, silent, "")
    pieces = np.concatenate(list(by_window.values()))
    states, means = np.split(pieces, 2, axis=1)
    return Shortcut.fit(depth, states, means * len(above))


@click.command()
@click.argument("language", type=click.Choice(LANGUAGES))
@click.argument("depth", type=click.IntRange(1))
def main(language: str, depth: int) -> None:
    """Fit the shortcut with which LANGUAGE's encoder runs only DEPTH layers."""
    encoder = Encoder(require_encoder(language), language)
    texts = [record.text for record in specification_records(language)]
    sample = random.Random(0).sample(texts, _STATEMENTS)
    fit_shortcut(encoder, depth, sample).save(encoder.identity)


if __name__ == "__main__":
    main()
