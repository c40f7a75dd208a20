"""What a code block holds: program code or a drawing, but often stories, lists or a tree."""

import re
from collections.abc import Iterator
from itertools import pairwise

from extraction.formats.document.blocks import Aside, Paragraph, is_sentence, is_title
from extraction.formats.passages import Place

_PROSE = (
    "",
    "text",
    "txt",
    "plain",
    "plaintext",
    "md",
    "markdown",
    "gherkin",
    "cucumber",
    "feature",
)
_DIAGRAMS = ("mermaid", "plantuml", "puml", "dot", "flow", "sequence")
_BRANCH = re.compile(r"([│|\s]*)[├└][─-]+\s*([^│┐┘┤─]+)")
_FILE_NAME = re.compile(r"[\w.-]+(/|\.[a-z]{1,5}\b)", re.ASCII)
_DRAWN = re.compile(r"[─-╿▲▼]|\+-{3}|-{3}\+")
_BETWEEN_LABELS = re.compile(r"[─-╿←-↙▲▼►◄▶◀|]|\s{3}")
_WORDS = re.compile(r"[一-鿿]{4}|^\W*([A-Za-z]+,? ){4}")
_CODE = re.compile(
    r"[{}\[(]$|^[}\])]|^\s*[\w\"'.-]+\s*[=(]\S*.*;$|^(<[/\w!?]|\$ |//|--|@\w|#include|\"\w+\"\s*:)"
    r"|^(import|from|def|class|function|const|let|var|public|return|sig|fact|pred) [\w{*]"
    r"|^(SELECT|CREATE|INSERT|GET|POST|PUT|DELETE|npm|pip|git|cd|docker|graph|flowchart) "
    r"|^[\w.]+ ?= ?\S+$|-->",
    re.ASCII,
)
_STORY_START = re.compile(r"(As an?|As the|Given|In order to)\b|作为|假如|假设", re.IGNORECASE)
_STORY_STEP = re.compile(r"(When|Then|I want|So that)\b|我想|我希望|当|那么|以便", re.IGNORECASE)
_SCENARIO = re.compile(r"(?:Scenario(?: Outline)?|Feature|场景|功能)\s*[:：]\s*(.+)")


def preformatted(text: str, language: str, first_line: int) -> Iterator[Paragraph]:
    """Yields the paragraphs of a block that keeps its lines as they were typed."""
    lines = [
        (Place(line=number), line.rstrip())
        for number, line in enumerate(text.split("\n"), first_line)
        if line.strip()
    ]
    texts = [line.strip() for _place, line in lines]
    if not lines:
        return
    if _is_tree(texts):
        yield from _branches(lines)
    elif any(map(_STORY_START.match, texts)) and any(map(_STORY_STEP.search, texts)):
        yield from _stories(lines)
    elif aside := _aside(texts, language):
        yield Paragraph(text.strip("\n"), lines[0][0], aside=aside)
        if aside is Aside.FIGURE:
            yield from _steps_in_drawing(lines)
    else:
        yield from (indented(line, place) for place, line in lines)


def indented(line: str, place: Place) -> Paragraph:
    """Gives a typed line, whose indentation tells how deep it stands in a list."""
    paragraph = Paragraph.typed(line, place)
    spaced = line.expandtabs(4)
    paragraph.indent += (len(spaced) - len(spaced.lstrip())) // 2
    return paragraph


def _aside(texts: list[str], language: str) -> Aside | None:
    if sum(bool(_DRAWN.search(text)) for text in texts) >= len(texts) / 3:
        return Aside.FIGURE
    code = sum(bool(_CODE.search(text[:300])) for text in texts)
    if code >= len(texts) / 3:
        return Aside.CODE
    # Editors put a language on any block, so sentences count for more than it does.
    has_sentences = sum(bool(_WORDS.search(text)) for text in texts) >= len(texts) / 2
    if language.lower() in _DIAGRAMS:
        return Aside.FIGURE
    return None if language.lower() in _PROSE or has_sentences else Aside.CODE


def _steps_in_drawing(lines: list[tuple[Place, str]]) -> Iterator[Paragraph]:
    """Finds the numbered steps and sentences in a drawing, which are more than labels."""
    for place, line in lines:
        for words in _BETWEEN_LABELS.split(line):
            step = Paragraph.typed(words, place)
            if step.text and (step.number or is_sentence(step.text)):
                yield step


def _is_tree(texts: list[str]) -> bool:
    """Says whether it is a tree of functions, and not of files."""
    leaves = [match[2] for match in map(_BRANCH.fullmatch, texts) if match]
    files = sum(bool(_FILE_NAME.match(leaf)) for leaf in leaves)
    return len(leaves) >= len(texts) / 2 and files < len(leaves) / 2


def _branches(lines: list[tuple[Place, str]]) -> Iterator[Paragraph]:
    for place, line in lines:
        if branch := _BRANCH.fullmatch(line):
            item = Paragraph.typed(branch[2], place, is_item=True)
            item.indent = len(branch[1]) + 1
            yield item
        elif line.strip("│| "):
            yield Paragraph.typed(line, place, is_item=True)


def _stories(lines: list[tuple[Place, str]]) -> Iterator[Paragraph]:
    """Makes a paragraph of each story, named by the line above it if that is a title."""
    texts = [line.strip() for _place, line in lines]
    starts = [0]
    for index in range(1, len(texts)):
        told = texts[max(starts[-1], index - 50) : index]
        is_told = any(map(_STORY_STEP.search, told))
        if _SCENARIO.match(texts[index]) or (is_told and _opens_story(texts, index)):
            starts.append(index)
    for start, end in pairwise([*starts, len(texts)]):
        first, *others = texts[start:end]
        place = lines[start][0]
        if others and not _STORY_START.match(first) and _name(first):
            yield Paragraph("\n".join(others), place, name=_name(first))
        else:
            yield Paragraph("\n".join([first, *others]), place)


def _opens_story(texts: list[str], index: int) -> bool:
    if texts[index].startswith(("As a", "作为")):
        return True
    is_above_story = any(map(_STORY_START.match, texts[index + 1 : index + 2]))
    return is_above_story and bool(Paragraph.typed(texts[index], Place()).number)


def _name(line: str) -> str:
    if scenario := _SCENARIO.match(line):
        return scenario[1]
    title = Paragraph.typed(line, Place())
    return title.text if title.number or is_title(title.text) else ""
