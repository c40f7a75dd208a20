"""Fits the markers and scorers that ship with DEX, on the starter corpus's specifications."""

from collections.abc import Sequence
from typing import NamedTuple

import click

from counting.draft.fitted import save_scorers
from counting.draft.fitting.scorers import fit_scorers
from counting.draft.marking import find_data_functions
from counting.draft.phrases import MarkedStatement
from extraction import Model, starter_model
from extraction.marking.linear import LinearMarker
from extraction.marking.markers import Marker, best_marker, marker_file
from extraction.marking.marks import Example
from extraction.marking.network import EncoderMarker, fit_network
from extraction.starter.models import leaving_out, starter_pipeline
from extraction.starter.specifications import Specification, specifications
from extraction.taggers.encoders import require_encoder
from extraction.taggers.vectors import open_encoder
from extraction.text import LANGUAGES
from extraction.text.languages import BY_CODE

_FOLDS = 3
_SPAN_TAGGERS = {EncoderMarker.name: "encoder", LinearMarker.name: "crf"}


class _FittedMarkers(NamedTuple):
    shipped: Marker
    by_fold: list[Marker]
    """For each fold of the corpus, a marker that has not seen it."""


def _examples(corpus: Sequence[Specification], without_fold: int | None = None) -> list[Example]:
    examples = []
    for number, specification in enumerate(corpus):
        if number % _FOLDS != without_fold:
            examples += specification.examples
    return examples


def _fit_linear_markers(language: str) -> _FittedMarkers:
    corpus = specifications(language)
    by_fold: list[Marker] = []
    for fold in range(_FOLDS):
        by_fold.append(LinearMarker.fit(_examples(corpus, without_fold=fold), language))
    return _FittedMarkers(LinearMarker.fit(_examples(corpus), language), by_fold)


def _fit_encoder_markers(language: str, *, keep_networks: bool) -> _FittedMarkers:
    """Fits a network without each fold. The marker to ship is the mean of them."""
    corpus = specifications(language)
    encoder = open_encoder(require_encoder(language), language)
    present = best_marker(language) if keep_networks else None
    if isinstance(present, EncoderMarker):
        networks = list(present.networks)
    else:
        networks = []
        for fold in range(_FOLDS):
            networks.append(fit_network(_examples(corpus, without_fold=fold), encoder, seed=fold))
    by_fold: list[Marker] = [EncoderMarker(encoder, [network]) for network in networks]
    return _FittedMarkers(EncoderMarker(encoder, networks), by_fold)


def _marked_unseen(
    language: str, by_fold: Sequence[Marker], tagger: str
) -> list[tuple[Specification, list[MarkedStatement]]]:
    """Marks each specification with a marker and a span tagger that have not learned from it."""
    corpus = specifications(language)
    with leaving_out(frozenset(specification.domain for specification in corpus)):
        pipeline = starter_pipeline(language, tagger)
    model = Model({language: pipeline}, starter_model().facts)

    marked = []
    for number, specification in enumerate(corpus):
        statements = [example.statement for example in specification.examples]
        marks = by_fold[number % _FOLDS].mark(statements)
        data_functions = find_data_functions(statements, language, model)
        marked_statements = list(map(MarkedStatement, statements, marks, data_functions))
        marked.append((specification, marked_statements))
    return marked


@click.command()
@click.option("--language", "languages", type=click.Choice(LANGUAGES), multiple=True)
@click.option("--marker", "names", type=click.Choice(list(_SPAN_TAGGERS)), multiple=True)
@click.option(
    "--keep-networks",
    is_flag=True,
    help="Fit only the scorers of the encoder's marker. The corpus must not have changed.",
)
def main(languages: Sequence[str], names: Sequence[str], keep_networks: bool) -> None:
    """Fit the markers and their scorers, by default all. Calibrate the draft again afterwards."""
    for language in languages or LANGUAGES:
        for name in names or _SPAN_TAGGERS:
            if name == LinearMarker.name:
                markers = _fit_linear_markers(language)
            else:
                markers = _fit_encoder_markers(language, keep_networks=keep_networks)
            marked = _marked_unseen(language, markers.by_fold, _SPAN_TAGGERS[name])
            save_scorers(language, name, fit_scorers(marked, BY_CODE[language]))
            marker_file(language, name).write_bytes(markers.shipped.save())
            click.echo(f"{language}: fitted the {name} marker on {len(marked)} specifications")


if __name__ == "__main__":
    main()
