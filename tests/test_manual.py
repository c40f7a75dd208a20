"""The links, paths and classes that the manual names exist."""

import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
PACKAGES = ["annotation", "counting", "dexweb", "extraction"]
FOLDERS = [*PACKAGES, "benchmarks", "docker", "docs", "frontend", "scripts", "tests"]
# In a path, a word in capitals such as LANGUAGE stands for any name.
PLACEHOLDER = re.compile(r"\b[A-Z]{4,}\b")


def page_name(page):
    return str(page.relative_to(ROOT))


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


@cache
def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=page_name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_every_path_in_the_repository_exists(page):
    paths = re.findall(rf"`((?:{'|'.join(FOLDERS)})/[\w./-]*)", prose_of(page))
    assert [path for path in paths if not any(ROOT.glob(PLACEHOLDER.sub("*", path)))] == []


def test_the_architecture_names_only_classes_that_exist():
    classes = set()
    for package in PACKAGES:
        for module in (ROOT / package).rglob("*.py"):
            classes.update(re.findall(r"^class (\w+)", module.read_text(), re.MULTILINE))
    named = set(re.findall(r"`([A-Z][a-z]\w+)`", prose_of(ROOT / "docs/architecture.md")))
    assert named
    assert named - classes == set()
