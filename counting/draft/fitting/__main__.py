"""Fits the markers and scorers that ship with DEX, on the starter corpus's specifications."""

from collections.abc import Sequence

import click

from counting.draft.fitted import save_scorers
from counting.draft.fitting.scorers import fit_scorers
from counting.draft.marking import suggest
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


def _examples(corpus: Sequence[Specification], without_fold: int | None = None) -> list[Example]:
    examples = []
    for number, specification in enumerate(corpus):
        if number % _FOLDS != without_fold:
            examples += specification.examples
    return examples


def _fit_markers(language: str, name: str, *, keep_networks: bool) -> tuple[Marker, list[Marker]]:
    """The marker to ship, and for each fold of the corpus a marker that has not seen it."""
    corpus = specifications(language)
    parts = [_examples(corpus, without_fold=fold) for fold in range(_FOLDS)]
    if name == LinearMarker.name:
        whole = LinearMarker.fit(_examples(corpus), language)
        return whole, [LinearMarker.fit(examples, language) for examples in parts]
    encoder = open_encoder(require_encoder(language), language)
    shipped = best_marker(language) if keep_networks else None
    if isinstance(shipped, EncoderMarker):
        networks = shipped.networks
    else:
        networks = [fit_network(examples, encoder, seed) for seed, examples in enumerate(parts)]
    return EncoderMarker(encoder, networks), [EncoderMarker(encoder, [each]) for each in networks]


def _marked(
    specification: Specification, marker: Marker, model: Model, language: str
) -> list[MarkedStatement]:
    statements = [example.statement for example in specification.examples]
    suggested = suggest(statements, language, model)
    return list(map(MarkedStatement, statements, marker.mark(statements), suggested))


@click.command()
@click.option("--language", "languages", type=click.Selection(LANGUAGES), multiple=True)
@click.option("--marker", "names", type=click.Selection(list(_SPAN_TAGGERS)), multiple=True)
@click.option(
    "--keep-networks",
    is_flag=True,
    help="Fit only the scorers of the encoder's marker. The corpus must not have changed.",
)
def main(languages: Sequence[str], names: Sequence[str], keep_networks: bool) -> None:
    """By default it fits both markers for every language. Calibrate the draft again afterwards."""
    for language in languages or LANGUAGES:
        for name in names or _SPAN_TAGGERS:
            shipped, blind = _fit_markers(language, name, keep_networks=keep_networks)
            # The scorers must see spans from a tagger that has not learned these documents.
            with leaving_out(frozenset(each.domain for each in specifications(language))):
                pipeline = starter_pipeline(language, _SPAN_TAGGERS[name])
            model = Model({language: pipeline}, starter_model().facts)
            marked = [
                (each, _marked(each, blind[number % _FOLDS], model, language))
                for number, each in enumerate(specifications(language))
            ]
            save_scorers(language, name, fit_scorers(marked, BY_CODE[language]))
            marker_file(language, name).write_bytes(shipped.save())
            click.echo(f"{language}: fitted the {name} marker on {len(marked)} specifications")


if __name__ == "__main__":
    main()
