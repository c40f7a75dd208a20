"""One contract for every language."""

import subprocess
import sys

import pytest

from extraction.starter import starter_corpus
from extraction.text.languages import LANGUAGES, languages_of


@pytest.mark.parametrize("code", LANGUAGES)
def test_it_has_a_starter_corpus_and_recognises_it(code):
    assert len(code) == 2
    assert set(languages_of([record.text for record in starter_corpus(code)])) == {code}


def test_loading_the_languages_loads_no_heavy_library():
    script = "import sys, extraction.text; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "extraction.text.languages" in loaded
    assert not {"jieba", "rjieba", "numpy", "textblob"} & set(loaded)
