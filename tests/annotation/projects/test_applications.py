def test_no_two_applications_share_a_name(cast, expert, lead):
    second = expert.ok("post", "/projects", name="lending")["application"]
    assert second["name"] == "lending (2)"
    assert "Another application" in lead.refused(
        "put", f"/applications/{second['id']}", name="LENDING"
    )
    assert (
        lead.ok("put", f"/applications/{second['id']}", name="Lending (2)")["name"] == "Lending (2)"
    )
