"""What the scorers know of a name, of two names, and of a group of names that may be one file."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from counting.draft.names import CandidateName
from counting.draft.pairs import Group, Pairs
from counting.draft.phrases import Phrase
from counting.draft.scorers import Features, columns_of
from counting.names import shortenings
from counting.verbs import STANDARD_VERBS, VerbAction
from extraction.marking.marks import KINDS
from extraction.marking.statements import Role, Statement
from extraction.odds import logit
from extraction.text import name_key
from extraction.text.languages.lexicon import NotData
from extraction.text.names import loose_stem, names_people
from extraction.text.not_data import broken_rule, why_not_data
from extraction.text.tokens import TOKEN

_ACTIONS = (
    VerbAction.ADD,
    VerbAction.CHANGE,
    VerbAction.DELETE,
    VerbAction.QUERY,
    VerbAction.PROCESS,
)
_LIKELY = 0.6


def name_features(names: Sequence[CandidateName], statements: Sequence[Statement]) -> Features:
    relatives = _Relatives(names)
    top_weight = max(name.weight for name in names)
    fields = {loose_stem(each) for name in names for each in name.fields}
    rows = []
    for name in names:
        row = _marked_features(name, statements) | _word_features(name)
        row |= _use_features(name.phrases) | relatives.describe(name)
        row["share of top"] = math.sqrt(name.weight / top_weight)
        row["is a field"] = name.stem in fields
        rows.append(row)
    features = columns_of(rows)
    features["file log odds"] = logit(features["file best"])
    return features


def _marked_features(name: CandidateName, statements: Sequence[Statement]) -> dict[str, float]:
    """How often, where and how surely it was marked."""
    places = max(len(name.occurrences), len(name.mentions))
    titles = sum(statements[at].role.is_title for at in name.occurrences)
    return {
        "file best": max(name.as_file, default=0),
        "file total": math.log1p(sum(name.as_file)),
        "file mean": min(1, sum(name.as_file) / places),
        "data best": max(name.as_data, default=0),
        "data total": math.log1p(sum(name.as_data)),
        "data mean": min(1, sum(name.as_data) / places),
        "places": math.log(min(places, 40)),
        "titles": math.log1p(min(titles, 6)),
        "has table": any(statements[at].role is Role.DATA_NAME for at in name.mentions),
        "has fields": bool(name.fields),
    }


def _word_features(name: CandidateName) -> dict[str, float]:
    """What the lexicon makes of it."""
    row: dict[str, float] = {
        "length": min(6, len(TOKEN.findall(name.stem))),
        "spellings": math.log(len(set(map(name_key, name.spellings)))),
        "people": names_people(name.stem),
        "not data": broken_rule(name_key(name.spelling)) is not None,
        "bare stem": broken_rule(name.stem) is not None,
        "is a verb": STANDARD_VERBS.listed(name.stem) is not None,
    }
    doubt = why_not_data(name.spelling)
    for reason in NotData:
        row[reason.value] = doubt is not None and doubt.reason is reason
    return row


def _use_features(phrases: Sequence[Phrase]) -> dict[str, float]:
    """What is done to it."""
    steps: dict[str, float] = defaultdict(float)
    for phrase in phrases:
        steps[phrase.step] = max(steps[phrase.step], phrase.chance)
    row = {"steps": math.log1p(sum(steps.values()))}
    for at, kind in enumerate(KINDS):
        row[kind] = max((phrase.chance * phrase.kinds[at] for phrase in phrases), default=0)
    for action in _ACTIONS:
        chances = [phrase.chance for phrase in phrases if phrase.action is action]
        row[action.value] = max(chances, default=0)
    return row


class _Relatives:
    """The names that begin or end with one another: 订单, 异常订单 and 订单状态."""

    def __init__(self, names: Sequence[CandidateName]) -> None:
        self._weights = {name.stem: name.weight for name in names}
        self._longer: Counter[tuple[str, bool]] = Counter()
        for name in names:
            for part in self._parts(name.stem):
                self._longer[part] += name.weight >= 0.5

    def _parts(self, stem: str) -> Iterator[tuple[str, bool]]:
        """Each shorter name within the stem, and whether it is at the end."""
        for part in shortenings(stem):
            if part in self._weights:
                yield part, stem.endswith(part)

    def describe(self, name: CandidateName) -> dict[str, float]:
        shorter = {True: 0.0, False: 0.0}
        for part, is_at_end in self._parts(name.stem):
            share = self._weights[part] / (self._weights[part] + name.weight)
            shorter[is_at_end] = max(shorter[is_at_end], share)
        return {
            "ends in another": shorter[True],
            "starts with another": shorter[False],
            "ends others": math.log1p(self._longer[name.stem, True]),
            "starts others": math.log1p(self._longer[name.stem, False]),
        }


def name_pairs(names: Sequence[CandidateName], chances: np.ndarray) -> Pairs:
    return Pairs(
        [
            [name.stem for name in names],
            [(names_people(name.stem), name.stem[::-1]) for name in names],
            [min(name.mentions) for name in names],
            (-chances).tolist(),
        ]
    )


def pair_features(
    names: Sequence[CandidateName],
    pairs: Pairs,
    chances: np.ndarray,
    own: Features,
    statements: Sequence[Statement],
) -> Features:
    """`chances` and `own` are those of the single names."""
    stems = [name.stem for name in names]
    words = [TOKEN.findall(stem) for stem in stems]
    within, shared = pairs.overlap(stems)
    places = [{*name.occurrences, *name.mentions} for name in names]
    sections = [{statements[at].headings for at in positions} for positions in places]
    weights = np.log1p([name.weight for name in names])
    features = {
        "within": within,
        "shared": shared,
        "siblings": (within < 1) & (shared > 0),
        "ends with": pairs.each(_ends_with, stems),
        "starts with": pairs.each(_starts_with, stems),
        "same first word": pairs.equal([each[0] for each in words]),
        "same last word": pairs.equal([each[-1] for each in words]),
        "together": pairs.each(_share_of_smaller, places),
        "same sections": pairs.each(_share_of_both, sections),
        "shorter": pairs.lower(own["length"]),
        "longer": pairs.higher(own["length"]),
        "lower chance": pairs.lower(chances),
        "higher chance": pairs.higher(chances),
        "lower weight": pairs.lower(weights),
        "higher weight": pairs.higher(weights),
    }
    for feature in ("people", "CRUD", "add", "titles", "steps", "has fields"):
        features[f"both {feature}"] = pairs.lower(own[feature])
    meanings = [name.meaning for name in names if name.meaning is not None]
    if meanings:
        features["meaning"] = pairs.product(meanings)
    return features


def are_apart(features: Features) -> np.ndarray:
    """Whether each pair is of two likely files with like names: loan rules and request rules."""
    are_likely = np.maximum(features["lower chance"], features["both CRUD"]) > _LIKELY
    return (
        are_likely & np.asarray(features["siblings"]) & (np.asarray(features["both people"]) == 0)
    )


def _ends_with(one: str, other: str) -> bool:
    return one.endswith(other) or other.endswith(one)


def _starts_with(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _share_of_smaller(one: set, other: set) -> float:
    return len(one & other) / min(len(one), len(other))


def _share_of_both(one: set, other: set) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared)


def group_features(groups: Sequence[Group], chances: np.ndarray, own: Features) -> Features:
    """Those of each group's leading name, and how the group stands to the others."""
    leads = [group.members[0] for group in groups]
    features = {name: np.asarray(values)[leads] for name, values in own.items()}
    rivals = [chances[group.rival.members[0]] if group.rival else 0 for group in groups]
    likeness = np.array([group.likeness for group in groups])
    people = features["people"] * chances[leads]
    return features | {
        "log odds": logit(chances[leads]),
        "aliases": np.log1p([chances[group.members[1:]].sum() for group in groups]),
        "likeness": likeness,
        "rival": likeness * rivals,
        "stronger people": features["people"] * np.minimum(np.cumsum(people) - people, 2),
    }


def use_features(
    names: Sequence[CandidateName],
    groups: Sequence[Group],
    leads: Sequence[Phrase],
    chances: np.ndarray,
) -> Features:
    """How many transactions of each kind are likely to be counted on each group of names.

    `leads` has the phrase that leads each possible transaction, and `chances` its chance.
    """
    group_of = {}
    for number, group in enumerate(groups):
        for member in group.members:
            group_of[names[member].stem] = number
    on_itself = np.zeros((len(groups), len(KINDS)))
    on_its_parts = np.zeros(len(groups))
    for lead, chance in zip(leads, chances, strict=True):
        if lead.data.stem in group_of:
            on_itself[group_of[lead.data.stem]] += chance * lead.kinds
        for part in shortenings(lead.data.stem):
            if part in group_of:
                on_its_parts[group_of[part]] += chance
    features = {f"counted {kind}": np.log1p(on_itself[:, at]) for at, kind in enumerate(KINDS)}
    return features | {"counted on its parts": np.log1p(on_its_parts)}
