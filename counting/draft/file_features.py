"""What the scorers know of a name, of two names, and of a group of names that may be one file.

The fitted scorers look features up by name. After a change to one, fit them again.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from counting.draft.names import CandidateName
from counting.draft.pairs import Group, Pairs
from counting.draft.phrases import Phrase
from counting.draft.scorers import Features, as_features
from counting.names import shortenings
from counting.verbs import STANDARD_VERBS, VerbAction
from extraction.marking.marks import KINDS
from extraction.marking.statements import Statement, StatementRole
from extraction.odds import logit
from extraction.text import name_key
from extraction.text.languages.lexicon import NotData
from extraction.text.names import ends_in_upkeep, loose_stem, names_people
from extraction.text.not_data import broken_rule, why_not_data
from extraction.text.tokens import TOKEN

_ACTIONS = (
    VerbAction.ADD,
    VerbAction.CHANGE,
    VerbAction.DELETE,
    VerbAction.QUERY,
    VerbAction.PROCESS,
)
_LIKELY_FILE = 0.6
_LEAST_RELATIVE_WEIGHT = 0.5  # A lighter name is not counted among a shorter name's relatives.

# Counts stop at these, so that a long document looks like those that the scorers learned from.
_MOST_PLACES = 40
_MOST_TITLES = 6
_MOST_TOKENS = 6
_MOST_STRONGER_PEOPLE = 2


def name_features(names: Sequence[CandidateName], statements: Sequence[Statement]) -> Features:
    """Describes each name, for the scorer that says whether it is a name of some file."""
    relatives = _Relatives(names)
    top_weight = max(name.weight for name in names)
    field_stems: set[str] = set()
    for name in names:
        field_stems.update(map(loose_stem, name.fields))

    rows = []
    for name in names:
        row = _marking_features(name, statements)
        row |= _lexicon_features(name)
        row |= _action_features(name.phrases)
        row |= relatives.describe(name)
        row["share of top"] = math.sqrt(name.weight / top_weight)
        row["is a field"] = name.stem in field_stems
        rows.append(row)
    features = as_features(rows)
    features["file log odds"] = logit(features["file best"])
    return features


def _marking_features(name: CandidateName, statements: Sequence[Statement]) -> dict[str, float]:
    """Says how often, where and how surely the name was marked."""
    places = max(len(name.occurrences), len(name.mentions))
    titles = sum(statements[position].role.is_title for position in name.occurrences)
    roles = {statements[position].role for position in name.mentions}
    return {
        "file best": max(name.file_chances, default=0),
        "file total": math.log1p(sum(name.file_chances)),
        "file mean": min(1, sum(name.file_chances) / places),
        "data best": max(name.data_chances, default=0),
        "data total": math.log1p(sum(name.data_chances)),
        "data mean": min(1, sum(name.data_chances) / places),
        "places": math.log(min(places, _MOST_PLACES)),
        "titles": math.log1p(min(titles, _MOST_TITLES)),
        "has table": StatementRole.DATA_NAME in roles,
        "has fields": bool(name.fields),
    }


def _lexicon_features(name: CandidateName) -> dict[str, float]:
    """Says what the lexicon makes of the name's words."""
    spellings = {name_key(spelling) for spelling in name.spellings}
    row: dict[str, float] = {
        "length": min(len(TOKEN.findall(name.stem)), _MOST_TOKENS),
        "spellings": math.log(len(spellings)),
        "people": names_people(name.stem),
        "not data": broken_rule(name_key(name.spelling)) is not None,
        "bare stem": broken_rule(name.stem) is not None,
        "is a verb": STANDARD_VERBS.listed(name.stem) is not None,
    }
    doubt = why_not_data(name.spelling)
    for reason in NotData:
        row[reason.value] = doubt is not None and doubt.reason is reason
    return row


def _action_features(phrases: Sequence[Phrase]) -> dict[str, float]:
    """Says what is done to a name, from the phrases that act on it."""
    chance_of_step: dict[str, float] = defaultdict(float)
    for phrase in phrases:
        chance_of_step[phrase.step] = max(chance_of_step[phrase.step], phrase.chance)
    row = {"steps": math.log1p(sum(chance_of_step.values()))}
    for column, kind in enumerate(KINDS):
        chances = [phrase.chance * phrase.kinds[column] for phrase in phrases]
        row[kind] = max(chances, default=0)
    for action in _ACTIONS:
        chances = [phrase.chance for phrase in phrases if phrase.action is action]
        row[action.value] = max(chances, default=0)
    return row


class _Relatives:
    """The names that start or end with one another: 订单, 异常订单 and 订单状态."""

    def __init__(self, names: Sequence[CandidateName]) -> None:
        self._weights = {name.stem: name.weight for name in names}
        # For each stem, how many longer names end with it, and how many start with it.
        self._names_ending_with: Counter[str] = Counter()
        self._names_starting_with: Counter[str] = Counter()
        for name in names:
            if name.weight < _LEAST_RELATIVE_WEIGHT:
                continue
            for shorter in self._names_within(name.stem):
                if name.stem.endswith(shorter):
                    self._names_ending_with[shorter] += 1
                else:
                    self._names_starting_with[shorter] += 1

    def describe(self, name: CandidateName) -> dict[str, float]:
        """Says how far a shorter name outweighs this one, and how many longer ones hold it."""
        share_of_end = 0.0
        share_of_start = 0.0
        for shorter in self._names_within(name.stem):
            share = self._weights[shorter] / (self._weights[shorter] + name.weight)
            if name.stem.endswith(shorter):
                share_of_end = max(share_of_end, share)
            else:
                share_of_start = max(share_of_start, share)
        return {
            "ends in another": share_of_end,
            "starts with another": share_of_start,
            "ends others": math.log1p(self._names_ending_with[name.stem]),
            "starts others": math.log1p(self._names_starting_with[name.stem]),
        }

    def _names_within(self, stem: str) -> list[str]:
        """Gives the stems of the names that this one starts or ends with."""
        return [shorter for shorter in shortenings(stem) if shorter in self._weights]


def name_pairs(names: Sequence[CandidateName], chances: np.ndarray) -> Pairs:
    """Chooses the pairs of names that are worth comparing."""
    by_start = [name.stem for name in names]
    by_end = [(names_people(name.stem), name.stem[::-1]) for name in names]
    by_first_mention = [min(name.mentions) for name in names]
    by_chance = (-chances).tolist()
    return Pairs([by_start, by_end, by_first_mention, by_chance])


def name_pair_features(
    names: Sequence[CandidateName],
    pairs: Pairs,
    name_chances: np.ndarray,
    of_names: Features,
    statements: Sequence[Statement],
) -> Features:
    """Describes each pair of names, for the scorer that says whether they are one file.

    `of_names` is what `name_features` gave.
    """
    weights = np.log1p([name.weight for name in names])
    features = _shared_word_features(names, pairs)
    features |= _shared_place_features(names, pairs, statements)
    features |= {
        "shorter": pairs.lower(of_names["length"]),
        "longer": pairs.higher(of_names["length"]),
        "lower chance": pairs.lower(name_chances),
        "higher chance": pairs.higher(name_chances),
        "lower weight": pairs.lower(weights),
        "higher weight": pairs.higher(weights),
    }
    for feature in ("people", "CRUD", "add", "titles", "steps", "has fields"):
        features[f"both {feature}"] = pairs.lower(of_names[feature])
    meanings = [name.meaning for name in names if name.meaning is not None]
    if meanings:
        features["meaning"] = pairs.product(meanings)
    return features


def _shared_word_features(names: Sequence[CandidateName], pairs: Pairs) -> dict[str, np.ndarray]:
    stems = [name.stem for name in names]
    words_by_name = [TOKEN.findall(stem) for stem in stems]
    within, shared = pairs.overlap(stems)
    return {
        "within": within,
        "shared": shared,
        # They have a word in common, and each has another: loan rules and request rules.
        "siblings": (within < 1) & (shared > 0),
        "ends with": pairs.compare(_one_ends_the_other, stems),
        "starts with": pairs.compare(_one_starts_the_other, stems),
        "same first word": pairs.equal([words[0] for words in words_by_name]),
        "same last word": pairs.equal([words[-1] for words in words_by_name]),
    }


def _shared_place_features(
    names: Sequence[CandidateName], pairs: Pairs, statements: Sequence[Statement]
) -> dict[str, np.ndarray]:
    places = []
    sections = []
    for name in names:
        positions = {*name.occurrences, *name.mentions}
        places.append(positions)
        sections.append({statements[position].headings for position in positions})
    return {
        "together": pairs.compare(_share_of_smaller, places),
        "same sections": pairs.compare(_share_of_union, sections),
    }


def _one_ends_the_other(one: str, other: str) -> bool:
    return one.endswith(other) or other.endswith(one)


def _one_starts_the_other(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _share_of_smaller(one: set, other: set) -> float:
    if one.isdisjoint(other):  # Most pairs, and quicker to find out.
        return 0
    return len(one & other) / min(len(one), len(other))


def _share_of_union(one: set, other: set) -> float:
    if one.isdisjoint(other):
        return 0
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared)


def are_two_files(names: Sequence[CandidateName], pairs: Pairs, of_pairs: Features) -> np.ndarray:
    """Says of each pair whether it is plainly two files, whatever the scorer makes of it.

    That is two likely files whose names share one word and differ in another, such as loan rules
    and request rules. Kinds of people are excepted, since they are often one file.
    """
    are_likely = np.maximum(of_pairs["lower chance"], of_pairs["both CRUD"]) > _LIKELY_FILE
    are_people = np.asarray(of_pairs["both people"]) > 0

    # The stems of "vehicle records" and "payment records" have lost the word that they share. Their
    # vectors have not, so the scorer takes them to mean much the same.
    are_stores = pairs.both([ends_in_upkeep(name.spelling) for name in names])
    share_no_other_word = np.asarray(of_pairs["shared"]) == 0
    are_siblings = np.asarray(of_pairs["siblings"]) | (are_stores & share_no_other_word)
    return are_likely & are_siblings & ~are_people


def name_group_features(
    groups: Sequence[Group], name_chances: np.ndarray, of_names: Features
) -> Features:
    """Describes each group by its leading name, and by how it stands to the stronger groups."""
    leads = [group.lead for group in groups]
    features = {feature: np.asarray(values)[leads] for feature, values in of_names.items()}
    alias_chances = [name_chances[group.members[1:]].sum() for group in groups]
    rival_chances = [name_chances[group.rival.lead] if group.rival else 0 for group in groups]
    likeness = np.array([group.likeness for group in groups])

    # The more files of people come before it, the less likely it is that a role is another one.
    people_chances = features["people"] * name_chances[leads]
    people_before = np.minimum(np.cumsum(people_chances) - people_chances, _MOST_STRONGER_PEOPLE)
    return features | {
        "log odds": logit(name_chances[leads]),
        "aliases": np.log1p(alias_chances),
        "likeness": likeness,
        "rival": likeness * rival_chances,
        "stronger people": features["people"] * people_before,
    }


def use_features(
    names: Sequence[CandidateName],
    groups: Sequence[Group],
    leads: Sequence[Phrase],
    chances: np.ndarray,
) -> Features:
    """Says how many transactions of each kind are likely to be counted on each group of names.

    `leads` has the phrase that leads each possible transaction, and `chances` its chance.
    """
    group_of_stem = {}
    for number, group in enumerate(groups):
        for member in group.members:
            group_of_stem[names[member].stem] = number

    on_itself = np.zeros((len(groups), len(KINDS)))
    on_its_parts = np.zeros(len(groups))
    for lead, chance in zip(leads, chances, strict=True):
        stem = lead.data.stem
        if stem in group_of_stem:
            on_itself[group_of_stem[stem]] += chance * lead.kinds
        for whole in shortenings(stem):
            if whole in group_of_stem:
                on_its_parts[group_of_stem[whole]] += chance

    features = {}
    for column, kind in enumerate(KINDS):
        features[f"counted {kind}"] = np.log1p(on_itself[:, column])
    features["counted on its parts"] = np.log1p(on_its_parts)
    return features
