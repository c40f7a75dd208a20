"""Each piece of advice does what it says."""

from annotation.counts.baselines.models import BaselineFunction
from annotation.counts.findings.checking import findings_of
from tests.annotation.counts.story import csv, shown


def findings(shop):
    names = {each["id"]: name for name, each in shop.functions().items()}
    return {
        (names[each["function"]], each["rule"]): each for each in shop.api.ok("get", "findings")
    }


def take(shop, finding):
    shop.api.ok("post", finding["url"].removeprefix("/api"), **finding["body"])


def in_baseline(shop, *names, **columns):
    for function in shop.project.functions.filter(name__in=names):
        known = BaselineFunction.objects.create(application=shop.project.application)
        linked = shop.project.functions.filter(pk=function.pk)
        linked.update(baseline=known, change="unchanged", **columns)


def test_all_the_advice_together_makes_the_saving_that_it_promises(shop, developer):
    listed = ["login page,ILF", "credit rating,ILF", "Query order,EI", "Print yearly summary,EO"]
    developer.ok("post", "list/sheet", file=csv("Function name,Type", *listed))
    developer.ok("post", "list/hand-in")
    shop.add("ILF", "order record")
    found = findings(shop)
    assert {key: each["effect"] for key, each in found.items()}.items() >= {
        (("login page", "not-data"), -10),
        (("Print yearly summary", "no-evidence"), -5),
        (("order", "duplicate"), -10),
    }
    promised = sum(each["effect"] or 0 for each in found.values())
    page = shown(shop.api, "review/findings/")
    assert f"by {promised:.0f} FP" in page
    assert "the requirements use it as an EIF" in page
    size = shop.size()
    for finding in found.values():
        if finding["url"]:
            take(shop, finding)
            size += finding["effect"]
            assert shop.size() == size, finding


def test_the_experts_own_count_is_checked_against_the_baseline(shop):
    in_baseline(
        shop, "order", "credit rating", "client", dets=5, dets_before=5, refs=1, refs_before=1
    )
    shop.edit("client", change="deleted")
    shop.edit("order", dets=30)
    shop.add("EI", "Archive order", change="deleted")
    shop.add("EI", "Update credit rating")
    found = findings(shop)
    assert found["client", "baseline"]["advice"] is None
    assert found["order", "baseline"]["body"]["change"] == "changed"
    assert found["Archive order", "baseline"]["effect"] == -4
    assert found["credit rating", "wrong-type"]["effect"] == 10


def test_a_finding_that_the_expert_overrules_stays_away(shop):
    shop.add("ILF", "login page")
    page = shop.project.functions.get(name="login page")
    assert "not-data" in [flag.rule for flag in findings_of(shop.project, [page])[page.pk]]
    step = shop.api.ok("post", "findings/keeps", functions=[page.pk], rule="not-data")
    assert ("login page", "not-data") not in findings(shop)
    shop.undo(step)
    assert ("login page", "not-data") in findings(shop)
