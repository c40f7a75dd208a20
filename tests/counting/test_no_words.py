"""`counting` knows no human language: its words are in `extraction/text/languages/`."""

import ast
import re
from pathlib import Path

import pytest

import counting
from extraction.text.han import HAN

ROOT = Path(counting.__file__).parent
# Count sheets have a vocabulary of their own, for their headers.
MODULES = sorted(set(ROOT.rglob("*.py")) - set((ROOT / "sheets").rglob("*.py")))
TRANSLATORS = {"_", "gettext", "gettext_noop", "ngettext"}
HAN_CHARACTER = re.compile(f"[{HAN}]")
LOOKS_LIKE_PATTERN = re.compile(r"\\[bsw]|\(\?|\w\|\w")
# Escapes, flags and the names of groups are letters, but no words.
PATTERN_SYNTAX = re.compile(r"\\.|\(\?P<\w+>|\(\?[a-z]+[:)]")
LETTER = re.compile(r"[^\W\d_]")


def strings_in(node):
    found = set()
    for each in ast.walk(node):
        if isinstance(each, ast.Constant) and isinstance(each.value, str):
            found.add(each)
    return found


def human_words(source):
    """Gives the strings that hold Chinese or a pattern over words, and are not for people."""
    tree = ast.parse(source)
    for_people = set()
    patterns = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            for_people.add(node.value)
        elif isinstance(node, ast.Call) and node.args:
            called = ast.unparse(node.func)
            if called in TRANSLATORS:
                for_people |= strings_in(node)
            elif called.startswith("re."):
                patterns |= strings_in(node.args[0])
    found = []
    for node in strings_in(tree) - for_people:
        is_pattern = node in patterns or LOOKS_LIKE_PATTERN.search(node.value)
        has_letters = LETTER.search(PATTERN_SYNTAX.sub("", node.value))
        if HAN_CHARACTER.search(node.value) or (is_pattern and has_letters):
            found.append(node.value)
    return found


@pytest.mark.parametrize("module", MODULES, ids=lambda path: str(path.relative_to(ROOT)))
def test_no_module_holds_words(module):
    assert human_words(module.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('stem + "单"', ["单"]),
        ('re.search("list$", name)', ["list$"]),
        ('VIEWS = "list|detail"', ["list|detail"]),
        ('"""订单 or list|detail."""  # 订单', []),
        ('_("Write 订单.")', []),
        (r're.compile(r"(?P<number>\d+)\s")', []),
    ],
)
def test_what_counts_as_words(source, found):
    assert human_words(source) == found
