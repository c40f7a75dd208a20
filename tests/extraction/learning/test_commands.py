import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from dexweb.cli import main
from extraction.evaluation.studies import STUDIES
from extraction.formats import read_records, write_records
from tests.extraction.learning.corpus import NAMES, labelled, texts, unlabelled


def dex(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, records in [
        ("labelled", labelled("zh")),
        ("plain", unlabelled("zh")),
        ("few", labelled("zh")[::4]),
    ]:
        with (tmp_path / f"{name}.jsonl").open("wb") as file:
            write_records(records, "jsonl", file)
    (tmp_path / "names.txt").write_text("\n".join(NAMES["zh"]), encoding="utf-8")


@pytest.mark.parametrize("method", ["auto", "dex --set threshold_step=0.1"])
def test_train_then_extract_then_evaluate(method):
    inputs = "--unlabelled plain.jsonl --dictionary names.txt --words names.txt"
    trained = dex(f"train labelled.jsonl --out m {inputs} --method {method}")
    assert "50 labelled, 8 dictionary, 8 words" in trained.stdout

    rows = [
        json.loads(line)
        for line in dex("extract labelled.jsonl --model m --format jsonl").stdout.splitlines()
    ]
    assert [row["text"] for row in rows] == texts(labelled("zh"))
    assert (rows[0]["label"], rows[0]["operations"], rows[0]["project"]) == (
        [[7, 9, "DF"]],
        [["删除", "泊位"]],
        "port-0",
    )
    assert all(len(row["confidence"]) == len(row["label"]) for row in rows)

    assert "泊位" in dex("extract plain.jsonl --model m").stdout
    assert (
        json.loads(dex("evaluate labelled.jsonl --model m --format json").stdout)["exact"]["f1"]
        > 0.85
    )


def test_extract_works_before_any_training_and_writes_other_formats():
    result = dex("extract plain.jsonl --out found.xlsx")
    assert "encoder is not installed" in result.stderr
    assert "船舶档案" in {name for record in read_records("found.xlsx") for name in record.names}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train plain.jsonl --out m", "no labelled requirement"),
        ("train labelled.jsonl --out m --set window", "NAME=VALUE"),
        ("train labelled.jsonl --out m --set window=2", "no parameter"),
        ("train labelled.jsonl --out m --method encoder", "dex prepare"),
        ("extract plain.jsonl --model .", "no DEX model"),
        ("experiment unlabelled labelled.jsonl", "needs unlabelled"),
    ],
)
def test_a_mistake_gets_one_clear_message(line, message):
    result = dex(line)
    assert result.exit_code != 0
    assert message in result.stderr


def test_prepare_works_on_a_light_install():
    assert (
        dex("prepare").stdout == "zh: ready, with the crf tagger\nen: ready, with the crf tagger\n"
    )


@pytest.mark.parametrize("name", STUDIES)
def test_each_study_gives_a_table_and_a_plot(name, tmp_path):
    more = "--unlabelled plain.jsonl" if name == "unlabelled" else ""
    header, *rows = dex(
        f"experiment {name} few.jsonl --at-random --repeats 1 --out results {more}"
    ).stdout.splitlines()
    assert "F1" in header
    assert (
        len((tmp_path / "results" / f"{name}.csv").read_text().splitlines()) - 1 == len(rows) >= 3
    )
    assert ElementTree.parse(tmp_path / "results" / f"{name}.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("format", "origin", "option", "is_whole"),
    [
        ("jsonl", lambda name: {"project": name}, "", True),
        ("csv", lambda name: {"columns": {"Document": name}}, "", True),
        ("jsonl", lambda name: {"module": name}, "", False),
        ("jsonl", lambda name: {"project": name}, "--at-random", False),
    ],
)
def test_an_experiment_holds_out_whole_projects_where_rows_name_them(
    format, origin, option, is_whole, tmp_path, monkeypatch
):
    records = []
    group_of = {}
    for number, record in enumerate(labelled("zh")):
        group = group_of.setdefault(record.text, f"group-{number % 3}")
        records.append(replace(record, **{"project": ""} | origin(group)))
    with (tmp_path / f"named.{format}").open("wb") as file:
        write_records(records, format, file)
    splits = []

    def run_study(study, made, materials, progress):
        splits.extend(made)
        return []

    monkeypatch.setattr("dexweb.commands.experiment.run_study", run_study)
    result = dex(f"experiment stages named.{format} {option}")
    assert ("whole projects" in result.stderr) is is_whole
    assert len(splits) == (3 if is_whole else 10)
    for split in splits:
        trained = {group_of[record.text] for record in split.train}
        tested = {group_of[record.text] for record in split.test}
        assert trained.isdisjoint(tested) is is_whole
