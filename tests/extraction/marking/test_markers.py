import pytest

from extraction.marking.linear import LinearMarker
from extraction.marking.markers import best_marker
from extraction.marking.marks import KINDS, Example, MarkedAction, likeliest
from extraction.marking.statements import Statement, StatementRole
from extraction.records import Span
from extraction.taggers.arrays import unpack
from tests.extraction.learning.conftest import light, tiny_encoder, with_encoder  # noqa: F401

VERBS = {"adds": "EI", "deletes": "EI", "views": "EQ", "totals": "EO"}


def examples():
    found = []
    for noun in ("berth", "cargo", "pilot", "crane", "tug", "dock"):
        found.append(Example(Statement(f"the {noun} is heavy", StatementRole.PARAGRAPH, 0)))
        for verb, kind in VERBS.items():
            text = f"the clerk {verb} the {noun}"
            action = MarkedAction(Span(10, 10 + len(verb)), kind, (1,))
            data = (Span(len(text) - len(noun), len(text)),)
            found.append(
                Example(Statement(text, StatementRole.PARAGRAPH, 0), (action,), data, data)
            )
    return found * 40


def assert_it_learned(marker):
    some = examples()[:10]
    statements = [example.statement for example in some]
    for example, marks in zip(some, marker.mark(statements), strict=True):
        actions = [
            (found.span, KINDS[marks.kinds(found.span).argmax()])
            for found in likeliest(marks.actions, 0.5)
        ]
        assert actions == [(action.span, action.kind) for action in example.actions]
        assert tuple(found.span for found in likeliest(marks.objects, 0.5)) == example.objects


def test_the_linear_marker_learns_and_is_the_same_when_saved():
    fitted = LinearMarker.fit(examples(), "en")
    assert_it_learned(LinearMarker.load("en", unpack(fitted.save())))


@pytest.mark.usefixtures("with_encoder")
def test_the_encoder_marker_learns_and_is_the_same_when_saved(request):
    from extraction.marking.network import EncoderMarker, fit_network
    from extraction.taggers.vectors import Encoder

    encoder = Encoder(request.getfixturevalue("tiny_encoder"), "en")
    fitted = EncoderMarker(encoder, [fit_network(examples(), encoder)])
    assert_it_learned(EncoderMarker.load(encoder, unpack(fitted.save())))


@pytest.mark.usefixtures("with_encoder")
def test_an_encoder_that_no_marker_was_fitted_on_gets_the_linear_one():
    assert best_marker("en").name == "linear"


def test_a_language_without_specifications_has_no_marker():
    assert best_marker("de") is None
