"""What the scorers know of a group of phrases that may be one transaction.

The fitted scorers look features up by name. After a change to one, fit them again.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from counting.draft.pairs import Group
from counting.draft.phrases import Phrase
from counting.draft.scorers import Features, as_features
from counting.verbs import VerbAction
from extraction.marking.marks import KINDS
from extraction.marking.statements import StatementRole
from extraction.odds import logit
from extraction.text import fold
from extraction.text.actions import is_denied
from extraction.text.languages.lexicon import NotData
from extraction.text.not_data import why_not_data

_NO_BUSINESS = (NotData.PROCESS_OR_SYSTEM, NotData.TECHNICAL, NotData.LOG, NotData.CODE_DATA)
_NEARBY_STATEMENTS = 12
_TITLES_ABOVE_A_STEP = 3  # How many headings up a phrase's own use case may be.
_LATEST_ORDER = 3  # Later sentences, and later objects, all count as this one.

# What makes one phrase a better name for its transaction than another.
_BONUS_FOR_OBJECT = 0.15
_BONUS_FOR_TITLE = 0.15
_SHARE_FOR_FURTHER_OBJECT = 0.7


def strength(phrase: Phrase) -> float:
    """Rates a phrase. The strongest of a group leads it, and so names it."""
    factor = 1.0
    if phrase.data.text and not phrase.data.is_borrowed:
        factor += _BONUS_FOR_OBJECT
    if phrase.statement.role.is_title:
        factor += _BONUS_FOR_TITLE
    rating = phrase.chance * factor
    if phrase.data.order:
        rating *= _SHARE_FOR_FURTHER_OBJECT
    return rating


def kinds_of(members: Sequence[Phrase]) -> np.ndarray:
    """Gives the chance of each of `KINDS`, by all of a group's phrases."""
    if len(members) == 1:
        return members[0].kinds
    weights = np.array([phrase.chance for phrase in members])
    kinds = np.array([phrase.kinds for phrase in members])
    return weights @ kinds / weights.sum()


def phrase_group_features(
    phrases: Sequence[Phrase], groups: Sequence[Group], file_chances: Mapping[str, float]
) -> Features:
    """Describes each group, for the scorer that says whether it is a transaction.

    `file_chances` has, by stem, the chance that a name is a file's.
    """
    surroundings = _Surroundings(phrases, [phrases[group.lead] for group in groups])
    rows = []
    for group in groups:
        members = [phrases[member] for member in group.members]
        lead = members[0]
        rival_chance = phrases[group.rival.lead].chance if group.rival else 0
        row = _marking_features(members)
        row |= _wording_features(lead)
        row |= surroundings.describe(members)
        row["data is file"] = file_chances.get(lead.data.stem, 0)
        row["likeness"] = group.likeness
        row["rival"] = group.likeness * rival_chance
        rows.append(row)
        surroundings.note(lead)

    features = as_features(rows)
    features["log odds"] = logit(features["chance"])
    # Where most transactions have a title or come twice, one that does neither is suspect.
    features["titled document"] = _lack_of_usual(features["in title"], features["chance"])
    features["repeating document"] = _lack_of_usual(features["second chance"], features["chance"])
    return features


def _lack_of_usual(signs: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Gives how far each group lacks a sign, times how usual that sign is in the document."""
    how_usual = signs.sum() / chances.sum()
    return how_usual * (1 - signs)


def _marking_features(members: Sequence[Phrase]) -> dict[str, float]:
    """Says how often, where and how surely the group's phrases were marked."""
    chances = sorted((phrase.chance for phrase in members), reverse=True)
    title_chances = [phrase.chance for phrase in members if phrase.statement.role.is_title]
    sections = {phrase.statement.headings for phrase in members}
    kinds = kinds_of(members)
    statement = members[0].statement
    return {
        "chance": chances[0],
        "second chance": chances[1] if len(chances) > 1 else 0,
        "total chance": math.log1p(sum(chances)),
        "sections": math.log(len(sections)),
        "in title": max(title_chances, default=0),
        "chapter": statement.role is StatementRole.CHAPTER,
        "in form": statement.role is StatementRole.FORM_FIELD,
        "in cell": statement.role is StatementRole.CELL,
        "later sentence": min(statement.order, _LATEST_ORDER),
        "sure of kind": kinds.max(),
        **dict(zip(KINDS, kinds, strict=True)),
    }


def _wording_features(lead: Phrase) -> dict[str, float]:
    """Says what the lexicon makes of the leading phrase's verb and object."""
    doubt = why_not_data(lead.data.text) if lead.data.text else None
    return {
        "has data": bool(lead.data.text),
        "data chance": lead.data.chance,
        "borrowed": lead.data.is_borrowed,
        "further object": min(lead.data.order, _LATEST_ORDER),
        "data is not data": doubt is not None,
        "data is system": doubt is not None and doubt.reason in _NO_BUSINESS,
        "denied": is_denied(fold(lead.statement.text), lead.span),
        "unlisted verb": lead.action is VerbAction.NONE,
        "upkeep verb": lead.is_upkeep,
        "referring verb": lead.action is VerbAction.REFER,
    }


class _Surroundings:
    """What the rest of the document says about a group.

    Take the groups strongest first, and `note` each after describing it.
    """

    def __init__(self, phrases: Sequence[Phrase], leads: Sequence[Phrase]) -> None:
        self._best_in_statement = np.zeros(phrases[-1].position + 1)
        # The chance that a title is one transaction, which "manage" is not.
        self._title_chances: dict[str, float] = defaultdict(float)
        for phrase in phrases:
            best = self._best_in_statement[phrase.position]
            self._best_in_statement[phrase.position] = max(best, phrase.chance)
            if phrase.statement.role.is_title:
                title = phrase.statement.text
                chance = phrase.chance * (1 - phrase.manage_chance)
                self._title_chances[title] = max(self._title_chances[title], chance)

        # These sum the chances of all groups.
        self._upkeep_of_stem: dict[str, float] = defaultdict(float)
        self._in_statement: dict[int, float] = defaultdict(float)
        self._under_title: dict[str, float] = defaultdict(float)
        for lead in leads:
            if lead.is_upkeep:
                self._upkeep_of_stem[lead.data.stem] += lead.chance
            self._in_statement[lead.position] += lead.chance
            for heading in lead.statement.nearest_headings:
                self._under_title[heading] += lead.chance

        # These sum the chances of the groups that have been noted.
        self._stronger_in_passage: dict[int, float] = defaultdict(float)
        self._stronger_in_section: dict[tuple[str, ...], float] = defaultdict(float)

    def describe(self, members: Sequence[Phrase]) -> dict[str, float]:
        lead = members[0]
        statement = lead.statement
        others_in_statement = max(0, self._in_statement[lead.position] - lead.chance)
        first_nearby = max(0, lead.position - _NEARBY_STATEMENTS)
        nearby = self._best_in_statement[first_nearby : lead.position + _NEARBY_STATEMENTS]
        upkeep = math.log1p(self._upkeep_of_stem[lead.data.stem])
        return {
            "step of a title": min(map(self._chance_of_title_above, members)),
            "stronger in passage": math.log1p(self._stronger_in_passage[statement.passage]),
            "stronger in section": math.log1p(self._stronger_in_section[statement.headings]),
            "others in statement": math.log1p(others_in_statement),
            "others under it": math.log1p(self._under_title[statement.text]),
            "busy section": nearby.mean(),
            "spelled out": lead.manage_chance * upkeep,
            "other upkeep": (1 - lead.manage_chance) * upkeep if lead.data.text else 0,
        }

    def note(self, lead: Phrase) -> None:
        """Counts a group among those that are stronger than the ones still to be described."""
        statement = lead.statement
        self._stronger_in_passage[statement.passage] += lead.chance
        if statement.headings:
            self._stronger_in_section[statement.headings] += lead.chance

    def _chance_of_title_above(self, phrase: Phrase) -> float:
        """Gives the chance that a title above the phrase is itself a transaction."""
        titles = phrase.statement.headings[-_TITLES_ABOVE_A_STEP:]
        return max((self._title_chances.get(title, 0.0) for title in titles), default=0.0)
