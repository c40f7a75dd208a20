import numpy as np
import pytest

from counting.draft.file_features import are_two_files, name_pair_features
from counting.draft.names import CandidateName
from counting.draft.pairs import Pairs
from extraction.marking.statements import Statement, StatementRole
from extraction.records import Suggestion
from extraction.text.names import loose_stem, names_people


def are_kept_apart(spellings, chance):
    """Says whether two names are two files whatever the scorer says, if each has this chance."""
    names = []
    statements = []
    for position, spelling in enumerate(spellings):
        name = CandidateName(loose_stem(spelling))
        found = Suggestion(0, len(spelling), chance)
        name.note(position, spelling, found, is_file=True)
        names.append(name)
        statements.append(Statement(spelling, StatementRole.PARAGRAPH, position))
    of_names = dict.fromkeys(("length", "CRUD", "add", "titles", "steps", "has fields"), (0, 0))
    of_names["people"] = [names_people(spelling) for spelling in spellings]
    pairs = Pairs([range(2)])
    of_pairs = name_pair_features(names, pairs, np.full(2, chance), of_names, statements)
    return are_two_files(names, pairs, of_pairs).item()


@pytest.mark.parametrize(
    "spellings",
    [
        ("loan rules", "request rules"),
        ("vehicle records", "payment records"),
        ("berth table", "Tariff tables"),
        ("车辆文件", "支付文件"),
    ],
)
def test_likely_names_that_share_only_their_last_word_are_two_files(spellings):
    assert are_kept_apart(spellings, chance=0.9)
    assert not are_kept_apart(spellings, chance=0.3)


@pytest.mark.parametrize(
    "spellings",
    [
        ("vehicle records", "lorries"),
        ("order records", "sales order records"),
        ("member records", "customer records"),
    ],
)
def test_the_scorer_decides_on_possible_synonyms_kinds_and_people(spellings):
    assert not are_kept_apart(spellings, chance=0.9)
