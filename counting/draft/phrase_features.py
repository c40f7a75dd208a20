"""What the scorers know of two phrases that may ask for the same transaction."""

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


def phrase_pairs(phrases: Sequence[Phrase]) -> Pairs:
    return Pairs(
        [
            range(len(phrases)),
            [(phrase.data.stem, phrase.step) for phrase in phrases],
            [(phrase.data.stem[::-1], phrase.step) for phrase in phrases],
            [(phrase.step, phrase.data.stem[::-1]) for phrase in phrases],
        ]
    )


def pair_features(phrases: Sequence[Phrase], pairs: Pairs, file_of: Mapping[str, int]) -> Features:
    """`file_of` has the number of the file that each likely name's stem belongs to."""
    features = _verb_features(phrases, pairs) | _data_features(phrases, pairs, file_of)
    features |= _place_features(phrases, pairs)
    features["name within"], features["name shared"] = pairs.overlap(
        [fold(phrase.name) for phrase in phrases]
    )
    are_sure = pairs.lower([phrase.chance > 0.5 for phrase in phrases])
    features["in one list"] = features["same statement"] * are_sure * (features["verb within"] < 1)
    if phrases[0].meaning is not None:
        features |= _meaning_features(phrases, pairs)
    return features


def are_apart(features: Features) -> np.ndarray:
    """Whether each pair is plainly two transactions, whatever else they have in common."""
    return np.sum([np.asarray(features[name]) for name in _SIGNS_OF_TWO], axis=0) > 0


def _verb_features(phrases: Sequence[Phrase], pairs: Pairs) -> dict[str, np.ndarray]:
    verbs = [phrase.verb for phrase in phrases]
    actions = [
        phrase.action if phrase.action is not VerbAction.NONE else None for phrase in phrases
    ]
    upkeep = [action if action in VerbAction.MAINTAIN.parts else None for action in actions]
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
    for at, kind in enumerate(KINDS):
        features[f"both {kind}"] = pairs.lower([phrase.kinds[at] for phrase in phrases])
    return features


def _data_features(
    phrases: Sequence[Phrase], pairs: Pairs, file_of: Mapping[str, int]
) -> dict[str, np.ndarray]:
    stems = [phrase.data.stem for phrase in phrases]
    own_stems = ["" if phrase.data.is_borrowed else phrase.data.stem for phrase in phrases]
    files = [file_of.get(stem) for stem in stems]
    within, shared = pairs.overlap(stems)
    return {
        "same data": pairs.equal(stems),
        "other data": pairs.unequal(own_stems) & (within < 1),
        "same file": pairs.equal(files),
        "other file": pairs.unequal([file_of.get(stem) for stem in own_stems]),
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
    are_titles = [statement.role.is_title for statement in statements]
    return {
        "same statement": distances == 0,
        "distance": np.log1p(np.minimum(distances, 30)),
        "same passage": pairs.equal([statement.passage + 1 for statement in statements]),
        "same section": pairs.equal([_section(statement) for statement in statements]),
        "under title": pairs.each(_is_title_of, statements),
        "one title": pairs.higher(are_titles),
        "both titles": pairs.lower(are_titles),
        "both untitled": pairs.lower([not statement.headings for statement in statements]),
    }


def _section(statement: Statement) -> tuple[str, ...]:
    """A title is in the section that it opens."""
    if statement.role.is_title:
        return (*statement.headings, statement.text)
    return statement.headings


def _is_title_of(earlier: Statement, later: Statement) -> bool:
    return earlier.text in later.headings[-2:]


def _meaning_features(phrases: Sequence[Phrase], pairs: Pairs) -> dict[str, np.ndarray]:
    verbs = np.array([phrase.meaning for phrase in phrases])
    data = np.zeros_like(verbs)
    for row, phrase in zip(data, phrases, strict=True):
        if phrase.data.meaning is not None:
            row[:] = phrase.data.meaning
    both = verbs + data
    both /= np.linalg.norm(both, axis=1, keepdims=True).clip(min=1e-6)
    return {
        "verb meaning": pairs.product(verbs),
        "data meaning": pairs.product(data),
        "meaning": pairs.product(both),
    }
