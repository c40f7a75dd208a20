"""Makes one release's data folder, backup and model folders, with a note of what they hold."""

import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from benchmarks._faults.site import DexSite
from benchmarks._faults.work import made_up_rows
from extraction.cache import cache_folder
from tests.services.stored_work import do_work

STORED = Path(__file__).parents[1] / "stored"
METHODS = {"dex": [], "sdtr": [], "crf": ["--set", "starter=false"]}
# The papers' method, since its models are small.
PREPARE = """
from annotation.training.models import Recipe
Recipe.objects.bulk_create(Recipe(language=language, method="dex") for language in ("en", "zh"))
"""
JOIN_ALL = """
from annotation.accounts.models import User
from annotation.projects.models import Project
for project in Project.objects.filter(is_demo=True):
    project.memberships.create(user=User.objects.get(username="expert0"), role="expert")
"""
FORGET_WORKERS = """
from annotation.jobs.models import Job, Worker
Job.objects.update(worker="")
Worker.objects.all().delete()
"""
DESCRIBE = """
import json
from annotation.counts.unsigned import UnsignedCount
from annotation.counts.models import SignedCount
from annotation.projects.models import Project
from annotation.training.models import ModelVersion
from annotation.training.storage import stored_model
counts = []
for count in SignedCount.objects.all():
    counts.append([function.name for function in count.signed.functions] + [str(count.size)])
models = []
for version in ModelVersion.objects.exclude(file=""):
    models.append(stored_model(version.file.name).summary()["method"])
sizes = {}
signed = []
for project in Project.objects.order_by("pk"):
    draft = UnsignedCount(project)
    if draft.is_signed:
        signed.append([project.name, draft.obstacle])
    sizes[project.name] = [
        [function.name, function.kind, str(draft.rules.points(function)), function.remarks]
        for function in draft.count.functions
    ]
print(json.dumps({"counts": counts, "models": models, "draft_rows": sizes, "as_signed": signed}))
"""
LISTS = """
SELECT entry.project_id, sheet.name, entry.name, entry.kind
FROM annotation_listentry entry JOIN annotation_claimsheet sheet ON sheet.id = entry.sheet_id
ORDER BY entry.id
"""
JUDGED = ("decision", "verdict")


def shell(site, code):
    return site.dex("shell", "--verbosity", "0", "--command", code)


def listed(person, path, *fields):
    rows = person.call("GET", f"{path}?limit=1000")["results"]
    return [picked(row, fields) for row in rows]


def picked(row, fields):
    return [row[field] for field in fields]


def labels_of(person, path):
    return {
        "requirements": listed(person, f"{path}/requirements", "key", "text", "state", "spans"),
        "items": listed(person, f"{path}/items", "name", "verdict"),
    }


def draft_of(person, path):
    draft = person.call("GET", f"{path}/count")
    return {
        "terms": picked(draft, ["rules", "type", "totals"]),
        "names": listed(person, f"{path}/items", "id", "name", *JUDGED, "reason", "note", "target"),
        "functions": listed(person, f"{path}/count/functions", "function", *JUDGED, "requirements"),
        "transactions": listed(person, f"{path}/transactions", "function", *JUDGED),
        "signed": listed(person, f"{path}/counts", "number", "rules", "size", "claimed"),
    }


def authors_of(person, path):
    people = ("decided_by", "decided_at", "judged_by", "judged_at")
    return listed(person, f"{path}/items", "id", *people, "renamed_to", "is_listed")


def scores_of(person, path):
    cards = [person.call("GET", f"{path}/scores?basis={basis}") for basis in ("distinct", "rows")]
    return [picked(card, ["sides", "unfair_rows"]) for card in cards]


def contents(person):
    """What people put in, as this release reads it."""
    found = {"projects": {}, "drafts": {}, "baselines": {}, "authors": {}, "scores": {}}
    for pk, name in listed(person, "projects", "id", "name"):
        found["projects"][name] = labels_of(person, f"projects/{pk}")
        found["drafts"][name] = draft_of(person, f"projects/{pk}")
        found["authors"][name] = authors_of(person, f"projects/{pk}")
        found["scores"][name] = scores_of(person, f"projects/{pk}")
    for pk, name in listed(person, "applications", "id", "name"):
        baseline = f"applications/{pk}/baseline"
        found["baselines"][name] = listed(person, baseline, "name", "kind", "aliases", "dets")
    found["lists"] = [list(row) for row in person.site.query(LISTS)]
    return found | json.loads(shell(person.site, DESCRIBE))


def found_by(site, model, rows):
    lines = site.dex("extract", str(rows), "--model", str(model), "--format", "jsonl").splitlines()
    return [json.loads(line)["label"] for line in lines]


def write_rows(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def store(target, scratch):
    site = DexSite(scratch, {"web": ["serve", "--demo"]}, DEX_CACHE=str(cache_folder()))
    site.dex("migrate")
    shell(site, PREPARE)
    with site:
        site.wait_for_jobs()
        person, developer = site.add_people(2)
        shell(site, JOIN_ALL)
        do_work(person, developer)
        expected = {"token": person.token, "contents": contents(person), "found": {}}
    assert all(expected["contents"].values()), "The demo no longer has projects, counts and models."

    # Workers are named after this machine.
    shell(site, FORGET_WORKERS)
    site.dex("backup", str(target / "backup.zip"))
    shutil.copytree(scratch / "data/files", scratch / "kept/files")
    with closing(sqlite3.connect(scratch / "data/dex.sqlite3", isolation_level=None)) as database:
        database.execute("VACUUM INTO ?", [str(scratch / "kept/dex.sqlite3")])
    shutil.make_archive(target / "data", "zip", scratch / "kept")

    write_rows(scratch / "labelled.jsonl", made_up_rows(20, 0, labelled=True))
    write_rows(target / "rows.jsonl", made_up_rows(3, 1))
    for method, options in METHODS.items():
        site.dex(
            "train", "labelled.jsonl", "--method", method, *options, "--out", str(scratch / method)
        )
        expected["found"][method] = found_by(site, scratch / method, target / "rows.jsonl")
        assert any(expected["found"][method])
        shutil.make_archive(target / f"model-{method}", "zip", scratch / method)
    (target / "expected.json").write_text(json.dumps(expected, ensure_ascii=False))


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else STORED / version("dex-fpa")
    if folder.exists():
        sys.exit(f"{folder} exists, and what a release has stored never changes.")
    with tempfile.TemporaryDirectory() as temporary:
        (draft := Path(temporary, "draft")).mkdir()
        store(draft, Path(temporary))
        shutil.copytree(draft, folder)
