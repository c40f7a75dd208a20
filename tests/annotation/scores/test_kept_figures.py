"""The page of all projects shows kept figures, which must be the ones that each project's own page
works out.
"""

import random

import pytest

from annotation.scores.models import KeptScores
from tests.annotation.cast import close, import_suggested, new_version, save, suggest, verdict, work

NAMES = ["orders", "invoices", "receipts", "memos"]


@pytest.mark.parametrize("seed", range(4))
def test_they_follow_every_change(cast, project, expert, developer, manager, seed):
    chance = random.Random(seed)
    rows = import_suggested(
        project, *(f"Clerks add [{name}]." for name in NAMES), "Clerks void bills."
    )
    developer.ok("post", "list", text="orders\nbills")
    developer.ok("post", "list/hand-in")

    def any_item():
        return chance.choice(list(project.names.all()))

    changes = [
        lambda: verdict(expert, any_item().text, "confirmed"),
        lambda: verdict(expert, any_item().text, "rejected", reason="not-data"),
        lambda: developer.ok("post", "decisions", items=[any_item().pk], decision="rejected"),
        lambda: save(
            expert, rows[1], chance.choice(["Clerks add invoices.", "[Clerks] add invoices."])
        ),
        lambda: suggest(project, chance.choice(["Clerks void [bills].", "[Clerks] void bills."])),
        lambda: new_version(cast, *(row.text for row in rows[chance.randrange(2) :])),
    ]
    for _ in range(15):
        chance.choice(changes)()
        assert manager.ok("get", "/scores") == [manager.ok("get", "scores")]


def test_a_job_works_them_out_ahead_and_closing_fixes_them(project, expert, manager):
    import_suggested(project, "Clerks add [orders].", "Clerks press [buttons].")
    verdict(expert, "orders", "confirmed")
    verdict(expert, "buttons", "rejected", reason="not-data")
    work()
    assert KeptScores.objects.get().figures["tallies"]["model distinct"][:3] == [1, 1, 0]
    before = manager.ok("get", "/scores")
    close(expert)
    assert manager.ok("get", "/scores") == before
    expert.ok("delete", "review/closure")
    verdict(expert, "buttons", "confirmed")
    assert manager.ok("get", "/scores")[0]["sides"][0]["score"]["tp"] == 2
