"""The examples in docs/architecture.md, added to a copy of DEX just as it tells."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks._programs import DEX, dex_environment, wait_for
from extraction.text import parse_brackets
from tests.server import Person, Server

ROOT = Path(__file__).parent.parent
GERMAN = [
    parse_brackets(f"Der {actor} kann die [{name}] {verb}.")
    for name in ("Rechnung", "Bestellung", "Lieferung", "Mahnung", "Buchung")
    for actor, verb in (("Kunde", "anzeigen"), ("Leiter", "löschen"), ("Händler", "verwalten"))
]


@pytest.fixture(scope="module")
def settings(tmp_path_factory, light_install):
    copy, manual = tmp_path_factory.mktemp("extended"), (ROOT / "docs/architecture.md").read_text()
    for package in ("annotation", "counting", "dexweb", "extraction", "frontend"):
        shutil.copytree(ROOT / package, copy / package)
    modules = re.findall(r"```python\n# (\S+)\n(.*?)```", manual, re.DOTALL)
    lines = re.findall(r"```diff\n # (\S+)\n (.*\n)\+(.*\n)```", manual)
    assert len(modules) == len(lines) == 4
    for name, source in modules:
        (copy / name).write_text(source)
    for name, above, line in lines:
        (copy / name).write_text((copy / name).read_text().replace(above, above + line))
    return {**light_install, "PYTHONPATH": str(copy)}


def test_the_commands_offer_them(settings, tmp_path):
    def dex(*arguments):
        return subprocess.check_output(
            [*DEX, *arguments], env=dex_environment(tmp_path, **settings), cwd=tmp_path
        ).decode()

    (tmp_path / "a.feature").write_text(
        "Feature: Berths\n  Scenario: We shall delete a quay slot\n    Given a ship\n"
    )
    (tmp_path / "labels.jsonl").write_text(
        json.dumps({"text": "Pilots cancel a quay slot.", "label": ["quay slot"]})
    )
    (tmp_path / "sheet.csv").write_text("Name,Type\nQuay slot,ILF\nBook quay slot,EI\n")
    dex("train", "labels.jsonl", "--method", "lookup", "--out", "model")
    found = json.loads(dex("extract", "a.feature", "--model", "model", "--format", "jsonl"))
    assert found["operations"] == [["delete", "quay slot"]]
    assert (
        json.loads(dex("count", "sheet.csv", "--rules", "house", "--format", "json"))["unadjusted"]
        == 11
    )


def test_a_new_language_goes_from_upload_to_a_signed_count(settings, tmp_path):
    with Server(tmp_path, **settings) as server:
        lead = Person(server, "lead")
        project = f"projects/{lead.call('POST', 'projects', name='Handel')['id']}"
        texts = [*(record.text for record in GERMAN), "Der Kunde kann die Gutschrift anlegen."]
        lead.upload(project, "a.feature", "\n".join(f"Scenario: {text}" for text in texts).encode())
        lead.wait_for_jobs()
        rows = lead.rows(project)
        assert {(row["language"], len(row["suggestions"])) for row in rows} == {("de", 0)}

        for row, record in zip(rows, GERMAN, strict=False):
            lead.call(
                "PUT",
                f"{project}/requirements/{row['id']}/annotation",
                revision=0,
                spans=record.spans,
                done=True,
            )
        lead.wait_for_jobs()
        items = lead.call("GET", f"{project}/items")["results"]
        assert "Gutschrift" in [item["name"] for item in items]
        assert "Deutsch" in lead.opener.open(f"{server.url}/models/").read().decode()

        lead.call(
            "POST",
            f"{project}/review/verdicts",
            items=[item["id"] for item in items],
            verdict="confirmed",
        )
        wait_for(lambda: "still drafting" not in lead.call("GET", f"{project}/count")["obstacle"])
        lead.call("POST", f"{project}/transactions/verdicts", all_open=True, verdict="confirmed")
        lead.call("PATCH", f"{project}/count", rules="house@1")
        functions = lead.call("GET", f"{project}/count/functions")["results"]
        assert {"Anlegen Gutschrift", "Ändern Rechnung"} <= {
            line["function"]["name"] for line in functions
        }
        draft = lead.call("GET", f"{project}/count")
        signed = lead.call(
            "POST",
            f"{project}/counts",
            baseline=draft["baseline"],
            fingerprint=draft["fingerprint"],
        )
        assert signed["size"] == 6 * 8 + (5 * 4 + 1) * 3
