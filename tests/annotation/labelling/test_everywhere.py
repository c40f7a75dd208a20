from tests.annotation.cast import bracketed, import_rows, import_suggested, labelled, save, suggest


def test_labelling_everywhere_is_previewed_spares_other_spans_and_finishes_nothing(project, expert):
    rows = import_rows(project, "撤销订单和订单", labelled("查看[订单明细]"), "导出订单", "无关")
    assert [change["requirement"] for change in expert.ok("get", "occurrences", name="订单")] == [
        rows[0].pk,
        rows[2].pk,
    ]
    expert.ok("post", "occurrences", name="订单", skip=[rows[2].pk])
    assert [bracketed(row) for row in rows] == [
        "撤销[订单]和[订单]",
        "查看[订单明细]",
        "导出订单",
        "无关",
    ]
    assert expert.ok("get", "progress")["done"] == 1


def test_undoing_keeps_what_was_done_since(project, expert):
    first, second = import_rows(project, "Copy bills to ledgers.", "Void Bills.")
    edit = expert.ok("post", "occurrences", name="bills")
    save(expert, first, "Copy [bills] to [ledgers].", done=False)
    expert.ok("delete", f"occurrences/{edit['id']}")
    assert [bracketed(first), bracketed(second)] == ["Copy bills to [ledgers].", "Void Bills."]


def test_rejecting_everywhere_removes_labels_and_suggestions_until_undone(project, expert):
    first, _ = import_suggested(project, "Press [buttons].", "Hide [buttons].")
    save(expert, first, "Press [buttons].")

    def marks():
        return [len(row["spans"] + row["suggestions"]) for row in expert.ok("get", "requirements")]

    edit = expert.ok("post", "occurrences", name="buttons", action="reject")
    assert marks() == [0, 0]
    expert.ok("delete", f"occurrences/{edit['id']}")
    assert marks() == [1, 1]


def test_the_consistency_list_finds_gaps_and_doubts(project, expert):
    import_rows(
        project,
        labelled("Void [bills]."),
        labelled("Print [bills]."),
        labelled("Send bills."),
        "Keep bills.",
    )
    assert expert.ok("get", "consistency/names") == [
        {"name": "bills", "labelled": 2, "unlabelled": 1}
    ]
    suggest(project, "Send [bills].", confidence=0.6)
    assert expert.ok("get", "consistency/doubts") == []
    suggest(project, "Send [bills].", confidence=0.97)
    assert [doubt["instead"] for doubt in expert.ok("get", "consistency/doubts")] == [["bills"]]
