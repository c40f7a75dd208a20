import numpy as np
from click.testing import CliRunner

from counting.draft.analysis import STAGES, Analysis
from counting.draft.fitted import load_scorers
from counting.draft.fitting.__main__ import main
from counting.draft.fitting.scorers import fit_scorers
from counting.draft.fitting.truth import Truth
from counting.draft.marking import mark_statements
from extraction import starter_model
from extraction.marking.markers import best_marker
from extraction.progress import silent
from extraction.starter.specifications import parse_specification, specification_files
from extraction.text.languages import BY_CODE


def marked_specification(path):
    specification = parse_specification(path.read_text(encoding="utf-8"), path.stem)
    statements = [example.statement for example in specification.examples]
    marker = best_marker("zh")
    model = starter_model()
    marked = mark_statements(statements, specification.passages, "zh", marker, model, silent)
    return specification, marked


def test_fitted_scorers_read_the_shipped_features_and_find_the_files_of_a_new_document():
    *seen, (specification, marked) = map(marked_specification, specification_files("zh")[:3])
    scorers = fit_scorers(seen, BY_CODE["zh"])
    shipped = load_scorers("zh", "linear")
    for stage in STAGES:
        assert scorers[stage].features == shipped[stage].features

    analysis = Analysis(marked, BY_CODE["zh"], scorers)
    is_file = Truth(analysis, specification).file().right
    assert np.mean(analysis.file_chances[is_file]) > 2 * np.mean(analysis.file_chances[~is_file])


def test_the_command_refuses_a_marker_that_there_is_not():
    result = CliRunner().invoke(main, ["--marker", "neural"])
    assert result.exit_code == 2
    assert "linear" in result.output
