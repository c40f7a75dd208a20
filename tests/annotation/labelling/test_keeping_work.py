from tests.annotation.cast import bracketed, import_rows, save


def test_ending_double_labelling_keeps_a_finished_opinion(expert, project):
    (row,) = import_rows(project, "A clerk can create a voucher.")
    expert.ok("patch", "", double_share=100)
    save(expert, row, "A clerk can create a [voucher].")
    expert.ok("patch", "", double_share=0)
    assert bracketed(row) == "A clerk can create a [voucher]."


def test_a_bulk_undo_keeps_what_a_colleague_finished(expert, colleague, project):
    rows = import_rows(project, "A clerk can create a voucher.")
    edit = expert.ok("post", "occurrences", name="voucher", action="label")
    save(colleague, rows[0], "A clerk can create a [voucher].")
    expert.ok("delete", f"occurrences/{edit['id']}")
    rows[0].refresh_from_db()
    assert bracketed(rows[0]) == "A clerk can create a [voucher]."
