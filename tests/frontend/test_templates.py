import re
from pathlib import Path

TEMPLATES = Path(__file__).parents[2] / "frontend/templates"
KEEPS_SPACE = re.compile(
    r'<(?:(textarea|pre)\b|(\w+)\s[^<>]*class="(?:[^"]* )?text[ "])[^<>]*>(.*?)</(?:\1|\2)>',
    re.DOTALL,
)


def test_no_line_break_of_the_formatter_shows_in_text_that_keeps_its_spaces():
    found = []
    for path in TEMPLATES.rglob("*.html"):
        found += [(path.name, match[3]) for match in KEEPS_SPACE.finditer(path.read_text())]
    assert found
    assert [name for name, content in found if "\n" in content] == []
