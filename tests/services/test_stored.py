"""What each release stored, made by scripts/store-fixtures, must open in every later one."""

import json
import shutil

import pytest

from benchmarks._faults.site import Client, Site
from tests.services.stored import STORED, contents, found_by


@pytest.fixture(params=sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text())


@pytest.fixture
def site(tmp_path, light_install):
    return Site(tmp_path, {"web": ["serve", "--no-workers"]}, **light_install)


def assert_holds(site, expected):
    """An earlier release noted fewer kinds of things than a later one."""
    found = contents(Client(site, expected["token"]))
    for kind, noted in expected["contents"].items():
        assert found[kind] == noted


def test_its_data_folder_opens(release, expected, site):
    shutil.unpack_archive(release / "data.zip", site.folder / "data")
    with site:
        assert_holds(site, expected)


def test_its_backup_restores(release, expected, site, postgres):
    site.environment["DEX_DATABASE_URL"] = postgres.new_database()
    site.dex("restore", str(release / "backup.zip"))
    with site:
        assert_holds(site, expected)


def test_its_models_find_what_they_found(release, expected, site):
    for method, found in expected["found"].items():
        shutil.unpack_archive(release / f"model-{method}.zip", site.folder / method)
        assert found_by(site, site.folder / method, release / "rows.jsonl") == found
