import json
from dataclasses import replace

import pytest

import extraction
from extraction import Record, Span
from extraction.messages import InputError
from extraction.records import all_names
from extraction.text import parse_brackets
from extraction.training import language_model
from extraction.training.models import NO_ENCODER
from extraction.training.recipes import NO_KENLM
from tests.extraction.learning.corpus import NAMES, labelled, texts, unlabelled

QUICK = {"dex": {"threshold_step": 0.2}, "sdtr": {"threshold_step": 0.2}}
needs_kenlm = pytest.mark.skipif(not language_model.is_installed(), reason="KenLM is not installed")


def names_found(model, text):
    return [found.span.of(text) for found in model.extract([text])[0]]


def stages(model):
    return {stage["name"]: stage for stage in model.summary()["stages"]}


@pytest.mark.parametrize("method", ["auto", "dex", "sdtr", "crf"])
def test_a_model_of_both_languages_is_the_same_after_saving(method, tmp_path):
    records = labelled("zh") + labelled("en")
    model = extraction.train(
        records,
        unlabelled=unlabelled("zh") + unlabelled("en"),
        dictionary=NAMES["zh"] + NAMES["en"],
        method=method,
        parameters=QUICK.get(method),
        with_trial=True,
    )
    assert extraction.evaluate(model, records).f1 > 0.85
    for saved in (model, model.trial):
        saved.save(tmp_path)
        loaded = extraction.load(tmp_path)
        assert loaded.read(texts(records)) == saved.read(texts(records))
        assert loaded.summary() == json.loads(json.dumps(saved.summary()))
    content = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert not any(record.text.encode() in content for record in records)
    assert model.summary()["held_out"]["rows"] == sum(map(extraction.is_held_out, texts(records)))


def test_the_starter_model_needs_no_labels_and_says_when_it_lacks_the_encoder():
    model = extraction.starter_model()
    assert names_found(model, "管理员可以删除船舶档案。") == ["船舶档案"]
    assert names_found(model, "The system shall allow a clerk to delete a berth booking.") == [
        "berth booking"
    ]
    assert model.summary()["notes"] == [NO_ENCODER]
    assert extraction.train([]).extract(texts(labelled("en"))) == model.extract(
        texts(labelled("en"))
    )


@pytest.mark.parametrize(
    "records", [labelled("zh")[:1], labelled("zh")[-4:]], ids=["one label", "no DF"]
)
def test_a_few_labels_leave_the_starters_knowledge_whole(records):
    model = extraction.train(records, unlabelled=unlabelled("zh"))
    assert names_found(model, "管理员可以删除客户档案。") == ["客户档案"]
    assert names_found(model, "The clerk can delete an invoice.") == ["invoice"]


@pytest.mark.parametrize(
    "settings", [{"method": "dex"}, {"method": "sdtr"}, {"parameters": {"starter": "no"}}]
)
def test_without_the_starter_one_label_is_needed_and_enough(settings):
    with pytest.raises(InputError, match="no labelled"):
        extraction.train(unlabelled("en"), **settings)
    held_out = next(record for record in labelled("en") if extraction.is_held_out(record.text))
    model = extraction.train([held_out], with_trial=True, **settings)
    assert model.trial is None
    assert len(model.extract([held_out.text, "删除泊位"])) == 2


def test_a_team_that_marks_something_else_outweighs_the_starter():
    actors = [
        replace(record, spans=(Span(0, 3),))
        for record in labelled("zh")
        if record.text[:3] in ("调度员", "代理人", "港务处")
    ]
    model = extraction.train(
        actors + [replace(record, text=record.text + "好") for record in actors]
    )
    assert names_found(model, "调度员可以查询船舶档案。") == ["调度员"]
    assert stages(model)["starter"]["f1_without"] is not None


def test_a_name_that_the_rules_speak_against_is_found_once_the_team_uses_it():
    text = "经理可以导出销售报表。"
    lines = [
        f"{who}可以{verb}[销售报表]。"
        for who in ("主任", "会计", "店长")
        for verb in ("查看", "删除", "打印")
    ]
    assert names_found(extraction.starter_model(), text) == []
    assert names_found(extraction.train([*map(parse_brackets, lines)]), text) == ["销售报表"]


def test_a_stage_is_kept_only_where_it_does_no_harm():
    dictionary = [f"{name} {kind}" for name in NAMES["en"] for kind in ("draft", "copy")]
    model = extraction.train(labelled("en"), unlabelled=unlabelled("en"), dictionary=dictionary)
    for name in ("bootstrapping", "language_model")[: 1 + language_model.is_installed()]:
        stage = stages(model)[name]
        assert stage["kept"] == (stage["f1_with"] >= stage["f1_without"])


def test_the_trial_learns_nothing_from_held_out_rows():
    extra = [parse_brackets(f"The clerk deletes the [dock{row}].") for row in range(10)]
    records = labelled("en") + extra
    changed = []
    for record in records:
        changed.append(Record(record.text, ()) if extraction.is_held_out(record.text) else record)

    def trial_on(labels):
        return extraction.train(labels, dictionary=list(all_names(labels)), with_trial=True).trial

    first = trial_on(records)
    second = trial_on(changed)
    assert first.extract(texts(records)) == second.extract(texts(records))


def test_a_version_is_clearly_worse_only_on_enough_rows():
    records = labelled("en")
    good = extraction.train(records, method="dex")
    bad = extraction.train([Record(record.text, ()) for record in records], method="dex")
    assert extraction.clearly_worse(bad, good, records)
    assert not extraction.clearly_worse(bad, good, records[:10])
    assert not extraction.clearly_worse(good, good, records)
    assert not extraction.clearly_worse(good, bad, records)


@needs_kenlm
def test_the_papers_language_model_drops_names_unlike_past_ones():
    text = "The clerk deletes the berth at night."
    model = extraction.train(
        labelled("en"), dictionary=["crane log", "tide table", "tug order"], method="dex"
    )
    assert names_found(extraction.train(labelled("en"), method="dex"), text) == ["berth"]
    assert names_found(model, text) == []
    assert model.perplexity("crane log", "en") < model.perplexity("log crane", "en")


@pytest.mark.parametrize("method", ["auto", "dex"])
def test_without_kenlm_the_stage_is_reported_as_left_out(method, monkeypatch):
    monkeypatch.setattr(language_model, "is_installed", lambda: False)
    model = extraction.train(labelled("en"), dictionary=NAMES["en"], method=method)
    assert NO_KENLM in model.summary()["notes"]
    assert not stages(model)["language_model"]["kept"]


def test_tuning_changes_only_what_the_user_left_open():
    records = [
        Record(f"{lead} x x x box {row}", (Span(10, 13),) if lead == "yes" else ())
        for row in range(15)
        for lead in ("yes", "not")
    ]
    records = [replace(record, project=str(row % 3)) for row, record in enumerate(records)]
    model = extraction.train(records, method="dex", parameters={"window": 1}, tune=True)
    assert model.summary()["parameters"]["window"] == 1
    far = []  # Two more words part the name from the word that decides it.
    for record in records:
        text = f"{record.text[:4]}x x {record.text[4:]}"
        spans = (Span(14, 17),) if record.spans else ()
        far.append(Record(text, spans, project=record.project))
    assert extraction.train(far, method="dex", tune=True).summary()["parameters"]["window"] == 6


@pytest.mark.parametrize(
    ("method", "given", "message"),
    [
        ("best", {}, "no method"),
        ("auto", {"window": 3}, "no parameter"),
        ("dex", {"window": "2.5"}, "whole number"),
        ("dex", {"c1": "nan"}, "a number"),
        ("dex", {"threshold": "0.5"}, "above threshold"),
        ("crf", {"starter": "maybe"}, "true or false"),
        ("sdtr", {"features": "style,colour"}, "among"),
    ],
)
def test_bad_parameters_are_named(method, given, message):
    with pytest.raises(InputError, match=message):
        extraction.check_parameters(method, given)


def test_parameters_are_read_from_a_form():
    checked = extraction.check_parameters("dex", {"window": " 2 ", "c1": "", "threshold": "0.95"})
    assert (
        checked["window"],
        checked["c1"],
        checked["threshold"],
        checked["lowest_threshold"],
    ) == (2, 0.1, 0.95, 0.7)
