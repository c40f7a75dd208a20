"""The text of one paragraph, as it reads with tracked changes accepted."""

from dataclasses import dataclass, field
from typing import Any

from extraction.formats.document.blocks import RAISED_DIGITS
from extraction.formats.word.elements import attribute, children, is_on, local_name
from extraction.formats.word.equations import linear
from extraction.formats.word.styles import StyleSheet
from extraction.formats.word.symbols import as_drawn

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_DRAWINGS = ("drawing", "pict", "object", "AlternateContent")


@dataclass(slots=True)
class Content:
    text: str = ""
    is_bold: bool = True
    """Whether all of the text is."""
    notes: list[tuple[str, str]] = field(default_factory=list)
    """The kind and the id of each note that it cites."""
    drawings: list[Any] = field(default_factory=list)


def add_runs(content: Content, paragraph: Any, styles: StyleSheet, *, is_bold: bool) -> None:
    """Adds the paragraph's runs to the content. `is_bold` is what its style says."""
    texts = [content.text]
    for run in children(paragraph, "r", "oMath", "oMathPara"):
        if local_name(run.tag) == "r":
            texts.append(_run_text(content, run, styles, is_bold))
        else:
            texts.append(linear(run))
            content.is_bold = False
    content.text = "".join(texts)


def _run_text(content: Content, run: Any, styles: StyleSheet, is_bold: bool) -> str:
    text = ""
    font = ""
    is_raised = False
    for child in run:
        name = local_name(child.tag)
        if name == "t":
            words = child.text or ""
            text += as_drawn(words, font) if font else words
        elif name == "rPr":
            for setting in child:
                kind = local_name(setting.tag)
                if kind == "b":
                    is_bold = is_on(setting)
                elif kind == "rStyle":
                    is_bold |= styles.named(attribute(setting, "val")).is_bold
                elif kind == "rFonts":
                    font = attribute(setting, "ascii")
                elif kind == "vertAlign":
                    is_raised = attribute(setting, "val") == "superscript"
                elif kind in ("strike", "dstrike", "vanish") and is_on(setting):
                    return ""
        elif name in _NOTES:
            content.notes.append((_NOTES[name], attribute(child, "id")))
        elif name in _DRAWINGS:
            content.drawings.append(child)
        else:
            text += _special_text(child, name)
    if not is_bold and text.strip():
        content.is_bold = False
    return text.translate(RAISED_DIGITS) if is_raised else text


def _special_text(element: Any, name: str) -> str:
    if name == "sym":
        try:
            character = chr(int(attribute(element, "char")[:4], 16))
        except ValueError:
            return ""
        return as_drawn(character, attribute(element, "font"))
    if name == "ruby":  # Characters with their pronunciation above them.
        return "".join(text.text or "" for text in element.iterfind("{*}rubyBase/{*}r/{*}t"))
    return _CHARACTERS.get(name, "")
