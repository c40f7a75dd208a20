import io
import json
import zipfile

import pytest

from extraction.formats import ReadOptions, read_records
from extraction.messages import InputError

TEXT = "Save the order"


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize(
    "labels",
    [
        {"label": [[9, 14, "DF"]]},
        {"labels": [[9, 14, "df"]]},
        {"entities": [[9, 14, "Entity"]]},
        {"label": [["9", 14.0]]},
        {
            "entities": [{"id": 0, "start_offset": 9, "end_offset": 14, "label": "DF"}],
            "relations": [],
        },
        {"annotations": [{"label": 3, "start_offset": 9, "end_offset": 14, "user": 1}]},
        {"label": [{"start": 9, "end": 14, "text": "order", "labels": ["DF"]}], "annotation_id": 1},
        {"label": ["order"]},
        {"DFs": ["Order"]},
        {"label": [[8, 14, "DF"], [9, 14, "DF"]]},
    ],
)
def test_every_shape_of_label(read, labels):
    assert read("a.jsonl", lines({"text": TEXT, **labels})).spans == [((9, 14),)]


@pytest.mark.parametrize(
    ("row", "spans"),
    [
        ({"label": []}, ()),
        ({"id": 4, "label": []}, ()),
        ({}, None),
        ({"label": None}, None),
        ({"label": "Functional"}, None),
        ({"id": 4, "label": [], "Comments": []}, None),
        ({"entities": [], "relations": []}, None),
        ({"label": ["invoice"]}, None),
    ],
)
def test_only_a_row_that_says_so_has_no_df(read, row, spans):
    assert read("a.jsonl", lines({"text": TEXT, **row})).spans == [spans]


def test_the_user_can_say_what_an_empty_label_means(read):
    content = lines({"text": TEXT, "label": [], "Comments": []}, {"text": TEXT})
    assert "read as unlabelled: 1" in read("a.jsonl", content).warnings[0]
    assert read("a.jsonl", content, empty_means_no_df=True).spans == [(), ()]


def test_which_labels_mean_df(read):
    content = lines(
        {"text": TEXT, "label": [[0, 4, "VERB"]]}, {"text": TEXT, "label": [[9, 14, "DF"]]}
    )
    result = read("a.jsonl", content)
    assert result.spans == [(), ((9, 14),)]
    assert (result.reading.choices.labels, result.reading.options.labels) == (
        ("VERB", "DF"),
        ("DF",),
    )
    assert read("a.jsonl", content, labels=("verb",)).spans == [((0, 4),), ()]
    assert "Its labels are: VERB, DF" in read("a.jsonl", content, labels=("FD",)).errors[0]


@pytest.mark.parametrize(
    ("text", "span", "name"),
    [
        ("𠮷田应在3秒内登录", [4, 7], "3秒内"),
        ("\U0001f469\u200d\U0001f527 shall stop", [10, 14], "stop"),
        ("Log in.\r\nUser exits.", [9, 13], "User"),
        ("wait 5   ms", [5, 11], "5   ms"),
        ("The valve\n\nshall close", [4, 16], "valve\n\nshall"),
        ("The pump stops", [4, 9], "pump"),
    ],
)
def test_offsets_count_code_points_of_the_exact_text(read, text, span, name):
    (record,) = read("a.jsonl", lines({"text": text, "label": [[*span, "DF"]]})).records
    assert (record.text, record.names) == (text, [name])


def test_doccano_counts_utf16_units(read):
    result = read(
        "a.jsonl",
        lines({"id": 1, "text": "𠮷田应在3秒内登录", "label": [[5, 8, "DF"]], "Comments": []}),
    )
    assert result.spans == [((4, 7),)]


def test_overlapping_spans_are_reported_with_their_line(read):
    result = read(
        "a.jsonl", "\n" + lines({"text": "fuel pump stops", "label": [[0, 9, "DF"], [5, 9, "DF"]]})
    )
    assert result.spans == [((0, 9),)]
    assert result.warnings == [
        "line 2: The spans “fuel pump” and “pump” overlap; the longer one was kept."
    ]


@pytest.mark.parametrize(
    "line",
    [
        *[
            '{"text": "a", "label": [[0, 2, "DF"]]}',
            '{"text": "a", "label": [[-1, 1, "DF"]]}',
            '{"text": 3}',
            "4",
        ],
        *[
            '{"text": "a", "label": [[0.5, 1]]}',
            '{"text": "a", "label": [7]}',
            '{"text": "a',
            '{"x": 1}',
            "[" * 5000,
        ],
        '{"data": {"text": "a"}, "annotations": [3]}',
    ],
)
def test_a_bad_line_is_named_and_the_others_are_still_read(read, save, line):
    content = lines({"text": TEXT}) + line + "\n" + lines({"text": TEXT})
    result = read("a.jsonl", content)
    assert len(result.records) == 2
    assert [error[:7] for error in result.errors] == ["line 2:"]
    with pytest.raises(InputError, match="line 2"):
        list(read_records(save("a.jsonl", content)))


def test_nul_and_lone_surrogates_are_replaced_in_place(read):
    (record,) = read(
        "a.jsonl", lines({"text": "a\0\ud800 order", "label": [[4, 9]], "id": "\0", "n": "\udfff"})
    ).records
    assert (record.text, record.names, record.id, record.columns) == (
        "a�� order",
        ["order"],
        "�",
        {"n": "�"},
    )


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"requirements": rows}])
@pytest.mark.parametrize("indent", [None, 2])
def test_json_of_any_length_and_layout(read, wrap, indent):
    rows = [{"ID": number, "Description": f"{TEXT} ] {number} " * 20} for number in range(1500)]
    result = read("a.json", json.dumps(wrap(rows), indent=indent))
    assert (result.texts, result.ids[-1]) == ([row["Description"] for row in rows], "1499")


def test_a_cut_off_list_is_an_error(read):
    assert read("a.json", '[\n{"text": "a"},\n{"text": "b"}').errors


def test_label_studio_reads_only_what_people_finished(read):
    result = [{"value": {"start": 9, "end": 14, "labels": ["DF"]}}, {"type": "relation"}]
    states = [
        {"annotations": [{"result": result}]},
        {"annotations": [{"result": []}]},
        {
            "annotations": [{"result": [], "was_cancelled": True}],
            "predictions": [{"result": result}],
        },
        {"annotations": [{"result": result, "ground_truth": True}, {"result": []}]},
    ]
    tasks = [{"id": number, "data": {"ner": TEXT}, **state} for number, state in enumerate(states)]
    assert read("a.json", json.dumps(tasks)).spans == [((9, 14),), (), None, ((9, 14),)]


def test_brat_offsets_run_over_the_whole_text(read, save):
    text = "Add 5 µl\r\n\r\nSave the order\r\nBe fast\r\n"
    spans = "R1\tOn Arg1:T1 Arg2:T1\r\nT1\tDF 21 26\torder\r\n"
    save("pair.txt", text)
    for result in (
        read("pair.ann", spans),
        read("a.zip", zipped({"d/a.txt": text, "d/a.ann": spans})),
    ):
        assert (result.texts, result.spans) == (
            ["Add 5 µl", TEXT, "Be fast"],
            [None, ((9, 14),), None],
        )
    assert "Was the .txt file changed?" in read("pair.ann", "T1\tDF 20 25\torder\n").errors[0]


def test_brat_without_its_text_says_what_to_do(read):
    with pytest.raises(InputError, match="one zip"):
        read("alone.ann", "T1\tDF 0 1\ta\n")


@pytest.mark.parametrize(
    ("content", "text", "names"),
    [
        (
            "-DOCSTART- -X- O\n\nSave VB O\nsales NN B-DF\norder NN I-DF\nline NN B-DF\n. . O",
            "Save sales order line.",
            ["sales order", "line"],
        ),
        ("查 O\n订 B-DF\n购 M-DF\n单 E-DF\nI O\nD O\n\n\n", "查订购单ID", ["订购单"]),
        (
            "# text = x\nSee\tO\r\n#\tO\r\norders\tU-DF\r\nnow\tO\r\n",
            "See # orders now",
            ["orders"],
        ),
    ],
)
@pytest.mark.parametrize("name", ["a.conll", "train.txt"])
def test_conll_dialects(read, name, content, text, names):
    assert [(record.text, record.names) for record in read(name, content).records] == [
        (text, names)
    ]


def test_options_survive_being_stored():
    options = ReadOptions(sheet="A", header_row=2, labels=("DF",), exclude=("1 Scope",))
    assert ReadOptions.from_json(json.loads(json.dumps(options.to_json()))) == options
