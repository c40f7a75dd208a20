"""The document view shows each person what they may see, at a cost that its length leaves alone."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.counts.document.pieces import Piece, TextMark, draw_piece, find_pieces
from annotation.counts.unsigned import UnsignedCount
from annotation.labelling.double import set_double_share
from tests.annotation.cast import save
from tests.annotation.documents.story import (
    SPECIFICATION,
    import_text,
    listed,
    mark,
    passage,
    section,
)
from tests.annotation.reading.story import coverage, drafted, get, next_index, page


def index_of(api, words):
    return next(each["index"] for each in listed(api, "passages") if words in each["text"])


def test_coverage_follows_verdicts_and_scope(expert, project):
    drafted(expert)
    assert coverage(expert) == {"counted": 6, "uncovered": 0, "out": 3}
    assert next_index(expert) is None

    wrong = project.functions.filter(name__regex="cache|crate").values_list("pk", flat=True)
    rejection = {"functions": list(wrong), "verdict": "rejected", "reason": "technical"}
    expert.ok("post", "functions/verdicts", **rejection)
    assert coverage(expert) == {"counted": 4, "uncovered": 2, "out": 3}
    crate = index_of(expert, "crate")
    assert next_index(expert) == crate
    assert next_index(expert, after=crate) == crate + 1
    assert next_index(expert, after=crate + 1) == crate
    assert next_index(expert, after=crate, backwards=True) == crate + 1

    mark(expert, "out", section(expert, "Finding"))
    assert coverage(expert) == {"counted": 4, "uncovered": 0, "out": 6}


def test_the_view_the_list_and_the_report_agree_on_how_much_is_out_of_scope(expert, project):
    drafted(expert)
    mark(expert, "out", section(expert, "Finding"))
    out = [passage for passage in listed(expert, "passages") if not passage["in_scope"]]
    assert "heading" in {passage["kind"] for passage in out}
    (document,) = expert.ok("get", "documents")
    (recorded,) = UnsignedCount(project).record.documents
    assert coverage(expert)["out"] == document["out_of_scope"] == len(out)
    assert recorded.passages_left_out == len(out)


def test_words_become_a_transaction_in_one_step(expert, project):
    drafted(expert)
    words = passage(expert, "storage box") | {"start": 17, "end": 34}
    step = expert.ok("post", "functions", name="Seal storage box", kind="EI", **words)
    made = expert.ok("get", f"functions/{project.functions.get(name='Seal storage box').pk}")
    assert (made["verdict"], made["modules"]) == ("confirmed", ["Archive", "Storing"])
    assert [(each["text"], each["start"]) for each in made["evidence"]] == [
        ("add a storage box", 17)
    ]
    assert "Seal storage box" in page(expert)
    expert.ok("post", f"steps/{step['id']}/undo")
    assert not project.functions.filter(name="Seal storage box").exists()

    outside = words | {"start": 900, "end": 910}
    assert "Choose some words" in expert.refused(
        "post", "functions", name="A", kind="EI", **outside
    )
    assert not project.functions.filter(name="A").exists()


def test_a_developer_sees_bare_text_until_the_list_is_handed_in(expert, developer, project):
    drafted(expert)
    save(expert, project.requirements.current()[0], "A clerk can create a [loan application].")
    bare = page(developer) + page(developer, "overview/")
    for sign in ("<mark", "Create loan", "counted", "uncovered", "FP"):
        assert sign not in bare
    developer.refused("get", f"documents/{project.documents.get().pk}/next", 403)
    assert next_index(developer, to="words", q="STORAGE") == index_of(expert, "storage")

    developer.ok("post", "list", text="crate")
    developer.ok("post", "list/hand-in")
    assert 'class="labelled"' in page(developer)
    assert "Create loan application" in page(developer)
    assert "FP" not in page(developer, "overview/")


def test_a_blind_row_shows_an_expert_only_their_own_labels(cast, expert, colleague, project):
    drafted(expert)
    set_double_share(expert=cast.expert, project=project, share=100)
    save(colleague, project.requirements.current()[0], "A clerk can create a [loan] application.")
    assert 'class="labelled"' in page(colleague)
    for sign in ("<mark", "data-function"):
        assert sign not in page(expert)
    assert coverage(expert) == {"counted": 0, "uncovered": 0, "blind": 6, "out": 3}
    offer = f"/projects/{project.pk}/passages/attaching/"
    assert "Create loan" not in expert.client.get(offer, passage(expert, "crate")).text


def test_a_part_costs_the_same_anywhere_and_its_text_stays_text(expert):
    lines = [f"A clerk can add order {number} if 1 <2 & 3> 2." for number in range(150)]
    import_text(expert, "# Orders\n\n" + "\n\n".join(lines))
    with CaptureQueriesContext(connection) as queries:
        second = page(expert, at=60)
    assert len(queries) < 25
    assert "order 98 if 1 &lt;2 &amp; 3&gt; 2." in second
    assert "order 48 " not in second
    assert "order 99 " not in second
    assert "order 149 " in page(expert, at=10**6)


def test_an_old_tab_and_an_old_link_after_a_new_version(expert, project):
    first = import_text(expert, SPECIFICATION)
    old = passage(expert, "storage box")["passage"]
    edited = "A preface.\n\n" + SPECIFICATION.replace("a storage box", "a new storage box")
    import_text(expert, edited, document=first["document"])
    assert get(expert, "part/", version=first["id"]).status_code == 409
    link = expert.client.get(f"/projects/{project.pk}/passages/{old}/", {"function": 7})
    assert f"?at={index_of(expert, 'new storage box')}&function=7#" in link.url

    reworded_again = edited.replace("a new storage box", "a new red storage box")
    import_text(expert, reworded_again, document=first["document"])
    link = expert.client.get(f"/projects/{project.pk}/passages/{old}/")
    assert link.url.endswith(f"#passage-{index_of(expert, 'red storage box')}")


@pytest.mark.parametrize(
    ("text", "cells", "starts"),
    [
        ("1 | Add 1 order | 1", ["1", "Add 1 order", "1"], [0, 4, 18]),
        ("Pay\nFlow: Pay the bill", ["High", "Pay the bill", "Pay"], [None, 10, 0]),
        ("新增订单\n说明：新增", ["新增", "新增订单", "订单"], [8, 0, None]),
        ("Add an order", ["FR-1 Add an order"], [0]),
    ],
)
def test_each_cell_is_found_in_its_rows_text(text, cells, starts):
    assert [piece.start for piece in find_pieces(text, cells)] == starts


def test_a_drawn_piece_keeps_every_code_point():
    html = draw_piece(
        Piece("a\r\n<b>\0", 10), [TextMark(0, 11, "labelled"), TextMark(13, 16, "suggested")]
    )
    assert html == (
        '<span class="text" data-start="10"><mark class="labelled" data-span="[0, 11]">a</mark>'
        '&#13;\n<mark class="suggested" data-span="[13, 16]">&lt;b&gt;</mark>\ufffd</span>'
    )


def test_the_rows_of_a_table_stay_one_table(expert):
    rows = ["Component | Requirement", "---|---", "Till | It prints a receipt.", "Safe | It locks."]
    import_text(expert, "# Shop\n\n" + "\n".join(f"| {row} |" for row in rows))
    assert len(listed(expert, "outline")) == 3
    assert page(expert, "part/").count("<table") == 1
