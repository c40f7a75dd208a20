"""Under any order of actions, the size is the sum of the rows and nothing said is lost."""

import random

import pytest

from annotation.review.functions.models import Evidence, Function, Use
from annotation.review.models import Name
from tests.annotation.cast import draft, new_version, work
from tests.annotation.drafter import passages_of, row
from tests.annotation.functions.shop import REQUIREMENTS

WEIGHTS = {"ILF": 10, "EIF": 7, "EI": 4, "EO": 5, "EQ": 4}
FILES = ["customer", "customers", "client", "order", "orders", "order line", "invoice", "address"]
VERBS = {"Create": "EI", "Add": "EI", "Search": "EQ", "Print": "EO"}
SAID = ["name", "verdict", "reason", "note", "target", "decision", "remarks", "kind", "proposed"]
ACTIONS = 30


def random_draft(chance, project):
    passages = len(passages_of(project))
    names = chance.sample(FILES, 6)
    files = [
        row(project, "ILF", names[at], aliases=[names[at + 1]], at=chance.randrange(passages))
        for at in (0, 2, 4)
    ]
    transactions = [
        row(project, kind, f"{verb} {file.name}", uses=[file.name], at=chance.randrange(passages))
        for verb, kind in VERBS.items()
        for file in chance.sample(files, 1)
    ]
    draft(project, *files[:2], *transactions[:3], perhaps=[files[2], transactions[3]])


def random_request(chance, project, number):
    """A route and a body, which the server may refuse."""
    function = chance.choice(list(project.functions.all()))
    other = chance.choice(
        [each for each in project.functions.all() if each.is_file == function.is_file]
    )
    chosen = {"functions": [function.pk]}
    text = chance.choice(FILES)
    name = chance.choice(list(project.names.all()))
    verdict = chance.choice(["confirmed", "rejected", ""])
    relation = chance.choice(["same", "misnamed", "subgroup", "field"])
    role = chance.choice(["alias", "subgroup", "field"])
    parts = [{"name": function.name}, {"name": text if function.is_file else f"Print {text}"}]
    merged = chance.choice(list(project.functions.exclude(target=None)) or [function])
    return chance.choice(
        [
            ("functions/verdicts", {"functions": [merged.pk], "verdict": ""}),
            ("functions/verdicts", {**chosen, "verdict": verdict, "reason": "not-data"}),
            ("functions/merges", {**chosen, "into": other.pk, "relation": relation}),
            ("functions/edits", {**chosen, "remarks": f"Remark {number}", "dets": number + 1}),
            ("functions/edits", {**chosen, "name": text if function.is_file else f"Add {text}"}),
            ("functions/splits", {"function": function.pk, "parts": parts}),
            ("functions", {"name": text, "kind": "EIF"}),
            ("functions", {"name": f"Search {text}", "kind": "EQ"}),
            ("names/moves", {"names": [name.pk], "to": other.pk, "role": role}),
            ("names/moves", {"names": [name.pk]}),
        ]
    )


def what_people_said(project):
    acted = project.functions.exclude(pk__in=project.functions.untouched())
    placed = project.names.filter(is_placed=True).values_list("pk", "file", "role")
    return {row[0]: row for row in acted.values_list("pk", *SAID)}, set(placed)


def tables():
    names = Name.objects.exclude(file=None).values_list("text", "file", "role", "is_placed")
    rows = [list(model.objects.order_by("pk").values()) for model in (Function, Use, Evidence)]
    return *rows, set(names)


def check_consistency(shop):
    counted = shop.api.ok("get", "functions", show="counted", limit=999)
    assert shop.size() == sum(WEIGHTS[each["kind"]] for each in counted)
    for file in shop.project.functions.files().filter(target=None).prefetch_related("names"):
        own = [name.key for name in file.names.all() if name.role == "name"]
        assert own == [file.key] or (not own and file.is_untouched and file.is_perhaps), file.name
    for each in counted:
        if not each["names"] and Function.objects.get(pk=each["id"]).refs_are_listed:
            assert each["refs"] == len(each["uses"]), each["name"]
    assert not Name.objects.filter(file__target__isnull=False).exists()
    assert not Function.objects.filter(target__target__isnull=False).exists()


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_drafts_verdicts_edits_merges_imports_and_undos(seed, shop, cast, project):
    chance = random.Random(seed)
    for number in range(ACTIONS):
        said = what_people_said(project)
        event = chance.choice(["draft", "import", *["action"] * 6])
        if event == "draft":
            random_draft(chance, project)
        elif event == "import":
            new_version(cast, *chance.sample(REQUIREMENTS, 4), drafts=False)
        else:
            before = tables()
            path, body = random_request(chance, project, number)
            response = shop.api.request("post", path, **body, anyway=True)
            assert response.status_code < 500
            if response.status_code in (200, 201):
                if chance.random() < 0.6:
                    check_consistency(shop)
                    continue
                shop.undo(response.json())
            assert tables() == before, (path, body)
        work(only=["search"])
        assert what_people_said(project) == said, event
        check_consistency(shop)
