"""What the scorers know of two phrases that may ask for the same transaction.

The fitted scorers look features up by name. After a change to one, fit them again.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from counting.draft.pairs import Pairs
from counting.draft.phrases import Phrase
from counting.draft.scorers import Features
from counting.verbs import VerbAction
from extraction.marking.marks import KINDS
from extraction.marking.statements import Statement
from extraction.text import fold

_SIGNS_OF_TWO = ("other file", "other upkeep", "in one list")
_SURE = 0.5
_FURTHEST = 30  # Phrases that are more statements apart than this are all equally far.


def phrase_pairs(phrases: Sequence[Phrase]) -> Pairs:
    """Chooses the pairs of phrases that are worth comparing."""
    by_place = range(len(phrases))
    by_start_of_data = [(phrase.data.stem, phrase.step) for phrase in phrases]
    by_end_of_data = [(phrase.data.stem[::-1], phrase.step) for phrase in phrases]
    by_step = [(phrase.step, phrase.data.stem[::-1]) for phrase in phrases]
    return Pairs([by_place, by_start_of_data, by_end_of_data, by_step])


def phrase_pair_features(
    phrases: Sequence[Phrase], pairs: Pairs, file_of: Mapping[str, int]
) -> Features:
    """Describes each pair of phrases, for the scorer that says whether they are one transaction.

    `file_of` has the number of the file that each likely name's stem belongs to.
    """
    features = _verb_features(phrases, pairs)
    features |= _data_features(phrases, pairs, file_of)
    features |= _place_features(phrases, pairs)

    names = [fold(phrase.name) for phrase in phrases]
    features["name within"], features["name shared"] = pairs.overlap(names)

    # Two verbs of one sentence, as in "add and delete berths".
    are_sure = pairs.both([phrase.chance > _SURE for phrase in phrases])
    have_other_verbs = features["verb within"] < 1
    features["in one list"] = features["same statement"] & are_sure & have_other_verbs

    if phrases[0].meaning is not None:
        features |= _meaning_features(phrases, pairs)
    return features


def are_two_transactions(of_pairs: Features) -> np.ndarray:
    """Says of each pair whether it is plainly two transactions, whatever the scorer makes of it."""
    return np.any([np.asarray(of_pairs[sign]) for sign in _SIGNS_OF_TWO], axis=0)


def _verb_features(phrases: Sequence[Phrase], pairs: Pairs) -> dict[str, np.ndarray]:
    verbs = [phrase.verb for phrase in phrases]
    actions = [None if phrase.action is VerbAction.NONE else phrase.action for phrase in phrases]
    upkeep = [phrase.action if phrase.is_upkeep else None for phrase in phrases]
    within, shared = pairs.overlap(verbs)
    features = {
        "same step": pairs.equal([phrase.step for phrase in phrases]),
        "same action": pairs.equal(actions),
        "same verb": pairs.equal(verbs),
        "both listed": pairs.both(actions),
        "both upkeep": pairs.both(upkeep),
        "other upkeep": pairs.unequal(upkeep),
        "verb within": within,
        "verb shared": shared,
        "same kind": pairs.product([phrase.kinds for phrase in phrases]),
    }
    for column, kind in enumerate(KINDS):
        features[f"both {kind}"] = pairs.lower([phrase.kinds[column] for phrase in phrases])
    return features


def _data_features(
    phrases: Sequence[Phrase], pairs: Pairs, file_of: Mapping[str, int]
) -> dict[str, np.ndarray]:
    stems = [phrase.data.stem for phrase in phrases]
    marked_stems = ["" if phrase.data.is_borrowed else phrase.data.stem for phrase in phrases]
    files = [file_of.get(stem) for stem in stems]
    marked_files = [file_of.get(stem) for stem in marked_stems]
    within, shared = pairs.overlap(stems)
    return {
        "same data": pairs.equal(stems),
        "other data": pairs.unequal(marked_stems) & (within < 1),
        "same file": pairs.equal(files),
        "other file": pairs.unequal(marked_files),
        "both files": pairs.both(files),
        "data within": within,
        "data shared": shared,
        "both have data": pairs.both(stems),
        "one has data": pairs.higher([bool(stem) for stem in stems]),
        "one borrowed": pairs.higher([phrase.data.is_borrowed for phrase in phrases]),
    }


def _place_features(phrases: Sequence[Phrase], pairs: Pairs) -> dict[str, np.ndarray]:
    statements = [phrase.statement for phrase in phrases]
    positions = np.array([phrase.position for phrase in phrases])
    distances = pairs.higher(positions) - pairs.lower(positions)
    # Counted from 1, since to `Pairs.equal` 0 is no value.
    passages = [statement.passage + 1 for statement in statements]
    are_titles = [statement.role.is_title for statement in statements]
    return {
        "same statement": distances == 0,
        "distance": np.log1p(np.minimum(distances, _FURTHEST)),
        "same passage": pairs.equal(passages),
        "same section": pairs.equal([_section(statement) for statement in statements]),
        "under title": pairs.compare(_is_title_of, statements),
        "one title": pairs.higher(are_titles),
        "both titles": pairs.lower(are_titles),
        "both untitled": pairs.lower([not statement.headings for statement in statements]),
    }


def _section(statement: Statement) -> tuple[str, ...]:
    """Gives the headings of a statement's section. A title is in the section that it opens."""
    if statement.role.is_title:
        return (*statement.headings, statement.text)
    return statement.headings


def _is_title_of(earlier: Statement, later: Statement) -> bool:
    return earlier.text in later.nearest_headings


def _meaning_features(phrases: Sequence[Phrase], pairs: Pairs) -> dict[str, np.ndarray]:
    """Says how near the encoder puts the two verbs, the two objects, and the whole phrases."""
    verbs = np.array([phrase.meaning for phrase in phrases])
    data = np.zeros_like(verbs)
    for row, phrase in zip(data, phrases, strict=True):
        if phrase.data.meaning is not None:
            row[:] = phrase.data.meaning
    wholes = verbs + data
    wholes /= np.linalg.norm(wholes, axis=1, keepdims=True).clip(min=1e-6)
    return {
        "verb meaning": pairs.product(verbs),
        "data meaning": pairs.product(data),
        "meaning": pairs.product(wholes),
    }
