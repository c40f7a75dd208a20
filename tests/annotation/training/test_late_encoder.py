import pytest

from annotation.administration.tidying import do_chores
from annotation.jobs.models import Job
from annotation.training import encoders, suggesting
from annotation.training.models import ModelVersion, Suggestions
from extraction import starter_model
from extraction.starter import models as starters
from tests.annotation.cast import import_rows, labelled, work
from tests.extraction.learning import corpus
from tests.extraction.learning.tiny_encoder import make_tiny_encoder

TEXT = corpus.labelled("en")[0].text


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return make_tiny_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture
def install(encoder, monkeypatch, tmp_path):
    """Installs the English encoder. The starter corpus is small, so its models train at once."""
    monkeypatch.setattr(encoders, "last_seen", {})
    monkeypatch.setattr(starters, "_whole_corpus", corpus.labelled)
    monkeypatch.setenv("DEX_CACHE", str(tmp_path))
    monkeypatch.setenv("DEX_ENCODER_EN", str(encoder))
    monkeypatch.setenv("DEX_ENCODER_ZH", str(tmp_path))
    suggesting.starter_with.cache_clear()
    yield lambda: monkeypatch.delenv("DEX_ENCODER")
    suggesting.starter_with.cache_clear()


def jobs_after_chores():
    before = set(Job.objects.values_list("pk", flat=True))
    do_chores()
    work(models=True)
    return set(Job.objects.exclude(pk__in=before).values_list("kind", flat=True))


def test_open_projects_get_the_suggestions_of_an_encoder_that_comes_later(project, install):
    import_rows(project, TEXT)
    work(models=True)
    assert jobs_after_chores() == set()
    by_crf = Suggestions.objects.get().spans

    install()
    assert "suggest" in jobs_after_chores()
    (found,) = starter_model().extract([TEXT])
    by_encoder = [[each.start, each.end, round(each.confidence, 3)] for each in found]
    assert Suggestions.objects.get().spans == by_encoder != by_crf

    encoders.last_seen.clear()  # As in a worker that has just started.
    assert jobs_after_chores() == set()


def test_a_model_that_was_trained_without_the_encoder_is_trained_again(project, install):
    import_rows(project, labelled("Clerks void the [bills]."), "Clerks file the memos.")
    work(models=True)
    assert ModelVersion.objects.get(is_live=True).summary["tagger"] == "crf"

    install()
    jobs_after_chores()
    live = ModelVersion.objects.get(is_live=True)
    assert live.summary["tagger"] == "encoder"
    assert {each.version for each in Suggestions.objects.all()} == {live}
