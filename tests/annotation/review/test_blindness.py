from tests.annotation.cast import import_suggested


def test_a_former_manager_is_not_blind(cast, expert, manager, project):
    import_suggested(project, "A clerk can create a [voucher].")
    assert manager.ok("get", "items")
    expert.ok("post", "members", username="manager", roles=["developer"])
    assert not manager.ok("post", "list/hand-in")["is_blind"]


def test_a_blind_developer_sees_no_expert_comment(expert, developer, project):
    (row,) = import_suggested(project, "A clerk can create a [voucher].")
    expert.ok("post", "comments", requirement=row.pk, text="The model says voucher; I agree.")
    assert not developer.ok("get", "comments")
    developer.ok("post", "comments", requirement=row.pk, text="Is this in scope?")
    expert.ok("post", "comments", requirement=row.pk, text="Yes.")
    assert [comment["text"] for comment in developer.ok("get", "comments")] == [
        "Is this in scope?",
        "Yes.",
    ]


def test_a_manager_cannot_appoint_or_remove_an_expert(manager):
    manager.refused("post", "members", 403, username="manager", roles=["manager", "expert"])
    manager.refused("post", "members", 403, username="colleague", roles=[])
    manager.refused("post", "invitations", 403, roles=["expert"])
