"""One contract for every tagger."""

import pytest

from extraction.evaluation import score_rows
from extraction.methods import TAGGERS
from extraction.pipeline import Pipeline
from extraction.records import Record
from extraction.taggers import Setup, new_tagger
from extraction.text import LANGUAGES
from tests.extraction.learning.corpus import labelled, texts

ODD_TEXTS = [
    "",
    " \n",
    "\0",
    "😀 \ud83d é",
    "。。。",
    "x" * 3000,
    "龘" * 500,
    "ＡＢＣ\u3000删除\t泊位",
]


class Cancelled(Exception):
    pass


@pytest.fixture(
    params=[(name, language) for name in TAGGERS for language in LANGUAGES], ids="-".join
)
def blank(request):
    name, language = request.param
    if name == "encoder":
        request.getfixturevalue("with_encoder")
    return new_tagger(name, Setup(language))


def test_it_learns_survives_saving_and_takes_any_text(blank):
    records = labelled(blank.setup.language)
    seen = records[::2]
    unseen = records[1::2]
    reports = []
    tagger = blank.fit(seen, lambda step, done: reports.append(done))
    found = tagger.predict(texts(unseen))

    assert score_rows(unseen, [Pipeline(tagger).choose(own) for own in found]).f1 > 0.85
    assert reports == pytest.approx(sorted(reports)) and 0 <= reports[0] < reports[-1] <= 1
    assert blank.load(tagger.save()).predict(texts(unseen)) == found
    assert blank.fit(seen).predict(texts(unseen)) == found
    assert tagger.predict([]) == []
    for text, own in zip(ODD_TEXTS, tagger.predict(ODD_TEXTS), strict=True):
        assert all(0 <= start < end <= len(text) and 0 < chance <= 1 for start, end, chance in own)
    assert tagger.predict(["", " "]) == [[], []]


def test_offsets_are_the_users_own_in_full_width_text(blank):
    language = blank.setup.language
    text, name = {
        "en": (" \u3000The clerk deletes the ｃｒａｎｅ log at night.", "ｃｒａｎｅ log"),
        "zh": (" \u3000调度员可以删除吊机⽇志。", "吊机⽇志"),
    }[language]
    pipeline = Pipeline(blank.fit(labelled(language)))
    assert name in [each.span.of(text) for each in pipeline.choose(pipeline.candidates([text])[0])]


def test_labels_with_no_name_teach_it_to_find_none(blank):
    records = [Record(record.text, ()) for record in labelled(blank.setup.language)[:10]]
    pipeline = Pipeline(blank.fit(records))
    assert not any(map(pipeline.choose, pipeline.candidates(texts(records))))


def test_the_listener_can_cancel_a_fit(blank):
    def cancel(step, done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        blank.fit(labelled(blank.setup.language), cancel)
