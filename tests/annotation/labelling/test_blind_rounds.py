"""What people see of rows while two experts label them blind."""

from tests.annotation.cast import import_rows, import_suggested, save


def test_each_expert_is_credited_with_every_row_that_they_finished(project, expert, colleague):
    agreed, disputed, begun = import_rows(project, "Add bills.", "Add fees.", "Add loans.")
    expert.ok("patch", "", double_share=100)
    save(expert, agreed, "Add [bills].")
    save(colleague, agreed, "Add [bills].")
    save(expert, disputed, "Add [fees].")
    save(colleague, disputed, "Add fees.")
    save(expert, begun, "Add [loans].")
    done = {person["username"]: person["done"] for person in expert.ok("get", "assignments")}
    assert done == {"expert": 3, "colleague": 2}
    for page in ("progress", "requirements"):
        shown = expert.client.get(f"/projects/{project.pk}/{page}/").text
        assert "Waits for a second expert" in shown


def test_the_review_hides_the_suggestions_of_blind_rows_from_experts(project, expert, developer):
    import_suggested(project, "Clerks void [invoices].", "Clerks file [memos].")
    expert.ok("patch", "", double_share=50)
    blind = project.requirements.get(is_double=True)
    (shown,) = expert.ok("get", "items")
    assert shown["name"] not in blind.text
    assert "labelled blind" in expert.refused("post", "review/closure")
    developer.ok("post", "list/hand-in")
    assert len(developer.ok("get", "items")) == 2

    expert.ok("patch", "", double_share=0)
    assert len(expert.ok("get", "items")) == 2
