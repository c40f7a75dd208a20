"""One contract for every language."""

import subprocess
import sys

import pytest

from counting.verbs import VerbAction
from extraction.starter import starter_corpus
from extraction.text.languages import BY_CODE, LANGUAGES, languages_of


@pytest.mark.parametrize("code", LANGUAGES)
def test_it_recognises_its_starter_corpus_and_gives_its_verbs_known_meanings(code):
    assert len(code) == 2
    assert set(languages_of([record.text for record in starter_corpus(code)])) <= {code}
    assert BY_CODE[code].verbs.keys() <= set(VerbAction)


def test_loading_the_languages_loads_no_heavy_library():
    script = "import sys, extraction.text; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "extraction.text.languages" in loaded
    assert not {"jieba", "rjieba", "numpy", "textblob"} & set(loaded)
