"""Documents from before passages were stored."""

from importlib import import_module

from django.apps import apps

from annotation.documents.models import Section, StoredPassage
from tests.annotation.cast import work
from tests.annotation.documents.story import import_text, listed

migration = import_module("annotation.migrations.0003_passages_of_earlier_documents")
FIRST = "id,module,text\nR1,Bills,Void bills.\nR2,Bills,File memos.\nR3,Stock,Count shelves."
SECOND = "id,module,text\nR3,Depot,Count shelves.\nR2,Bills,Sign memos.\nR4,Bills,Print labels."


def seen(api):
    return [(each["text"], each["headings"]) for each in listed(api, "passages")]


def test_every_version_gets_its_passages_so_that_an_import_can_still_be_undone(expert):
    document = import_text(expert, FIRST, "a.csv")["document"]
    first = seen(expert)
    upload = import_text(expert, SECOND, "a.csv", document=document)
    second = seen(expert)
    StoredPassage.objects.all().delete()
    Section.objects.all().delete()

    migration.add_passages(apps, None)
    assert seen(expert) == second
    assert [each["title"] for each in listed(expert, "outline")] == ["Depot", "Bills"]
    expert.ok("delete", f"imports/{upload['id']}")
    work()
    assert seen(expert) == first
