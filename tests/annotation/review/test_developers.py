from django.core.files.uploadedfile import SimpleUploadedFile

from tests.annotation.cast import import_rows, import_suggested, item_ids, suggest


def test_a_developer_sees_nothing_but_text_until_the_list_is_in(project, developer):
    import_suggested(project, "Clerks void [invoices].")
    assert developer.ok("get", "requirements")[0]["suggestions"] == []
    for path in [
        "items",
        "glossary",
        "requirements/export",
        "review/export",
        "requirements?df=invoices",
    ]:
        assert "Hand in" in developer.refused("get", path, 403)

    assert developer.ok("post", "list/hand-in")["is_blind"]
    assert [item["name"] for item in developer.ok("get", "items")] == ["invoices"]
    assert not developer.ok("post", "list/hand-in")["is_blind"]


def test_a_list_from_someone_who_is_also_an_expert_is_not_blind(cast, project, expert):
    project.memberships.create(user=cast.expert, role="developer")
    assert not expert.ok("post", "list/hand-in")["is_blind"]


def test_names_are_typed_pasted_or_uploaded_with_their_requirement(project, developer):
    first, second = import_rows(
        project, {"id": "R1", "text": "撤销订单"}, {"id": "R2", "text": "查询客户信息"}
    )
    developer.ok("post", "list", text="订单", requirement=first.pk)
    developer.ok("post", "list", text="发票\n合同\n发票")
    developer.ok(
        "post",
        "list",
        file=SimpleUploadedFile("list.csv", "需求编号,数据功能\nr2,客户信息\n".encode("gbk")),
    )
    entries = {(entry["name"], entry["requirement"]) for entry in developer.ok("get", "list")}
    assert entries == {("订单", first.pk), ("发票", None), ("合同", None), ("客户信息", second.pk)}
    assert not project.names.exists()


def test_a_name_can_be_removed_only_before_it_is_handed_in(developer):
    developer.ok("post", "list", text="orders\nbills")
    first, second = developer.ok("get", "list")
    developer.ok("delete", f"list/{first['id']}")
    developer.ok("post", "list/hand-in")
    assert "handed in" in developer.refused("delete", f"list/{second['id']}")


def test_a_listed_name_finds_its_evidence_whatever_the_width(project, developer):
    import_rows(project, "导出ＶＩＰ客户", "无关")
    developer.ok("post", "list", text="vip客户")
    developer.ok("post", "list/hand-in")
    (passage,) = developer.ok("get", f"items/{project.names.get().pk}/evidence")
    assert passage["spans"] == [[2, 7]]


def test_a_rejection_outlives_new_suggestions_and_stays_visible_to_the_expert(
    project, developer, expert
):
    import_suggested(project, "Clerks press [buttons].")
    developer.ok("post", "list/hand-in")
    developer.ok("post", "decisions", items=item_ids(project, "buttons"), decision="rejected")
    import_rows(project, "Large Buttons help.")
    suggest(project, "Clerks press buttons.", "Large [Buttons] help.")

    assert developer.ok("get", "progress")["without_decision"] == 0
    (line,) = expert.ok("get", "review")
    assert (line["group"], line["left"]["decision"]) == ("model", "rejected")


def test_renaming_claims_the_new_name_in_place_of_the_old(project, developer):
    import_suggested(project, "Clerks file merchant [loans].")
    developer.ok("post", "list/hand-in")
    developer.ok(
        "post",
        "decisions",
        items=item_ids(project, "loans"),
        decision="renamed",
        name="merchant loans",
    )
    old, new = developer.ok("get", "items")
    assert (old["renamed_to"], new["name"], new["is_listed"]) == (new["id"], "merchant loans", True)
    assert "already" in developer.refused(
        "post", "decisions", items=[old["id"]], decision="renamed", name="loans"
    )
    developer.ok("post", "decisions", items=[old["id"]], decision="")
    assert [item["name"] for item in developer.ok("get", "items")] == ["loans"]


def test_a_suggestion_that_nobody_acted_on_leaves_with_its_model(project):
    import_suggested(project, "Clerks press [buttons].")
    suggest(project, "[Clerks] press buttons.")
    assert [name.text for name in project.names.all()] == ["Clerks"]
