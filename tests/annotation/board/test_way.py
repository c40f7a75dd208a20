"""The way from a dropped file to the signature."""

from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.projects.models import Project
from tests.annotation.board.pages import hand_in, page, rows, texts, words
from tests.annotation.cast import Api, close, jsonl, labelled, work
from tests.annotation.counts.story import sign
from tests.annotation.functions.shop import open_shop


def places(api):
    return texts(page(api, ""), "//nav[@class='side']/a")


def tabs(api, path):
    return texts(page(api, path), "//nav[contains(@class, 'place')]/a")


def start(cast, file):
    made = Api(cast.lead).ok("post", "/projects/from-file", file=file)
    work()
    return Api(cast.lead, Project.objects.get(pk=made["id"]))


def test_each_role_has_its_own_places(shop, expert, developer, manager, portfolio):
    work_order = ["Documents", "Label", "Review", "Count", "Scores"]
    assert places(expert) == places(manager) == ["Overview", *work_order, "Settings"]
    assert places(portfolio) == ["Overview", "Scores"]
    assert places(developer) == ["Overview", "Documents", "My list", "Settings"]
    hand_in(developer, "order")
    assert "Suggestions" in places(developer)


def test_agreement_is_a_tab_only_with_a_second_expert(expert):
    assert "Agreement" in tabs(expert, "label/")
    expert.ok("post", "members", username="colleague", roles=[])
    assert tabs(expert, "label/") == ["Label", "Progress", "Consistency", "Dictionary"]


def test_the_overview_leads_to_the_signature(expert):
    def next_step():
        return texts(page(expert, ""), "//section[contains(@class, 'next')]/*[2]")

    assert next_step() == ["Add a document"]
    shop = open_shop(expert)
    assert next_step() == ["Go to the review"]
    shop.confirm_all()
    assert next_step() == ["Check and sign"]
    sign(expert)
    assert next_step() == ["Close the review"]
    close(expert)
    assert next_step() == []


def test_a_dropped_file_becomes_a_project_with_a_draft(cast):
    api = start(cast, jsonl([labelled("Clerks add [loans].")], "Lending 2.0.jsonl"))
    assert api.project.name == "Lending 2.0"
    assert list(rows(api)) == ["loans", "Add loans"]


def test_a_dropped_file_that_cannot_be_read_says_so(cast):
    api = start(cast, SimpleUploadedFile("broken.docx", b"PK\x03\x04 and no more"))
    assert "The file could not be imported" in words(page(api, "review/"))


def test_a_developer_cannot_start_a_project_from_a_file(developer):
    before = Project.objects.count()
    developer.refused("post", "/projects/from-file", 403, file=jsonl(["One row."]))
    assert Project.objects.count() == before
