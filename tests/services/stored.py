"""Makes one release's data folder, backup and model folders from the demo, with a note of what they hold."""

import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from benchmarks._faults.site import Site
from benchmarks._faults.work import made_up_rows
from extraction.cache import cache_folder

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
for project in Project.objects.all():
    project.memberships.create(user=User.objects.get(username="expert0"), role="expert")
"""
DESCRIBE = """
import json
from annotation.counts.models import Count
from annotation.training.models import ModelVersion
from annotation.training.storage import stored_model
counts = [[function.name for function in count.signed.functions] + [str(count.size)] for count in Count.objects.all()]
models = [stored_model(each.file.name).summary()["method"] for each in ModelVersion.objects.exclude(file="")]
print(json.dumps({"counts": counts, "models": models}))
"""


def shell(site, code):
    return site.dex("shell", "--verbosity", "0", "--command", code)


def contents(person):
    """What people put in, as this release reads it."""

    def listed(path, *fields):
        return [
            [row[field] for field in fields]
            for row in person.call("GET", f"{path}?limit=1000")["results"]
        ]

    projects = {
        name: {
            "requirements": listed(f"projects/{pk}/requirements", "key", "text", "state", "spans"),
            "items": listed(f"projects/{pk}/items", "name", "verdict"),
        }
        for pk, name in listed("projects", "id", "name")
    }
    return {"projects": projects, **json.loads(shell(person.site, DESCRIBE))}


def found_by(site, model, rows):
    lines = site.dex("extract", str(rows), "--model", str(model), "--format", "jsonl").splitlines()
    return [json.loads(line)["label"] for line in lines]


def write_rows(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def store(target, scratch):
    site = Site(scratch, {"web": ["serve", "--demo"]}, DEX_CACHE=str(cache_folder()))
    site.dex("migrate")
    shell(site, PREPARE)
    with site:
        site.wait_for_jobs()
        (person,) = site.add_people(1)
        shell(site, JOIN_ALL)
        expected = {"token": person.token, "contents": contents(person), "found": {}}
    assert all(expected["contents"].values()), "The demo no longer has projects, counts and models."

    shell(
        site, "from annotation.jobs.models import Job; Job.objects.update(worker='')"
    )  # It names this machine.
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
