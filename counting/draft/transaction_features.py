"""What the scorers know of a group of phrases that may be one transaction."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from counting.draft.pairs import Group
from counting.draft.phrases import Phrase
from counting.draft.scorers import Features, columns_of
from counting.verbs import VerbAction
from extraction.marking.marks import KINDS
from extraction.marking.statements import Role
from extraction.odds import logit
from extraction.text import fold
from extraction.text.actions import is_denied
from extraction.text.languages.lexicon import NotData
from extraction.text.not_data import why_not_data

_CRUD = KINDS.index("CRUD")
_NO_BUSINESS = (NotData.PROCESS_OR_SYSTEM, NotData.TECHNICAL, NotData.LOG, NotData.CODE_DATA)
_NEARBY = 12


def strength(phrase: Phrase) -> float:
    """Decides which phrase of a group leads it, and so names it."""
    has_own_object = bool(phrase.data.text) and not phrase.data.is_borrowed
    bonus = 1 + 0.15 * has_own_object + 0.15 * phrase.statement.role.is_title
    return phrase.chance * bonus * (0.7 if phrase.data.order else 1)


def kinds_of(members: Sequence[Phrase]) -> np.ndarray:
    """The chance of each of `KINDS`, by all of a group's phrases."""
    if len(members) == 1:
        return members[0].kinds
    weights = np.array([phrase.chance for phrase in members])
    return weights @ np.array([phrase.kinds for phrase in members]) / weights.sum()


def group_features(
    phrases: Sequence[Phrase], groups: Sequence[Group], file_chances: Mapping[str, float]
) -> Features:
    """`file_chances` has, by stem, the chance that a name is a file's."""
    memberships = [[phrases[at] for at in group.members] for group in groups]
    document = _Document(phrases, memberships)
    rows = []
    for group, members in zip(groups, memberships, strict=True):
        row = _own_features(members) | _wording_features(members[0]) | document.describe(members)
        row["data is file"] = file_chances.get(members[0].data.stem, 0)
        row["likeness"] = group.likeness
        row["rival"] = group.likeness * phrases[group.rival.members[0]].chance if group.rival else 0
        rows.append(row)

    features = columns_of(rows)
    features["log odds"] = logit(features["chance"])
    # Where most transactions have a title or come twice, one that does neither is suspect.
    total = features["chance"].sum()
    for name, sign in (("titled document", "in title"), ("repeating document", "second chance")):
        features[name] = features[sign].sum() / total * (1 - features[sign])
    return features


def _own_features(members: Sequence[Phrase]) -> dict[str, float]:
    chances = sorted((phrase.chance for phrase in members), reverse=True)
    kinds = kinds_of(members)
    statement = members[0].statement
    return {
        "chance": chances[0],
        "second chance": chances[1] if len(chances) > 1 else 0,
        "total chance": math.log1p(sum(chances)),
        "sections": math.log(len({phrase.statement.headings for phrase in members})),
        "in title": max(phrase.chance * phrase.statement.role.is_title for phrase in members),
        "chapter": statement.role is Role.CHAPTER,
        "in form": statement.role is Role.FORM_FIELD,
        "in cell": statement.role is Role.CELL,
        "later sentence": min(statement.order, 3),
        "sure of kind": kinds.max(),
        **dict(zip(KINDS, kinds, strict=True)),
    }


def _wording_features(lead: Phrase) -> dict[str, float]:
    doubt = why_not_data(lead.data.text) if lead.data.text else None
    return {
        "has data": bool(lead.data.text),
        "data chance": lead.data.chance,
        "borrowed": lead.data.is_borrowed,
        "further object": min(lead.data.order, 3),
        "data is not data": doubt is not None,
        "data is system": doubt is not None and doubt.reason in _NO_BUSINESS,
        "denied": is_denied(fold(lead.statement.text), lead.span),
        "unlisted verb": lead.action is VerbAction.NONE,
        "upkeep verb": lead.action in VerbAction.MAINTAIN.parts,
        "referring verb": lead.action is VerbAction.REFER,
    }


class _Document:
    """What the rest of the document says about a group."""

    def __init__(self, phrases: Sequence[Phrase], memberships: Sequence[Sequence[Phrase]]) -> None:
        self._best_in_statement = np.zeros(phrases[-1].position + 1)
        self._title_chances: dict[str, float] = defaultdict(float)
        for phrase in phrases:
            best = self._best_in_statement[phrase.position]
            self._best_in_statement[phrase.position] = max(best, phrase.chance)
            if phrase.statement.role.is_title:
                title = phrase.statement.text
                chance = phrase.chance * (1 - phrase.kinds[_CRUD])
                self._title_chances[title] = max(self._title_chances[title], chance)

        # Each of these sums the chances of groups.
        self._upkeep_of: dict[str, float] = defaultdict(float)
        self._under_title: dict[str, float] = defaultdict(float)
        self._in_statement: dict[int, float] = defaultdict(float)
        self._described_in: dict[Hashable, float] = defaultdict(float)
        for lead, *_ in memberships:
            if lead.action in VerbAction.MAINTAIN.parts:
                self._upkeep_of[lead.data.stem] += lead.chance
            self._in_statement[lead.position] += lead.chance
            for heading in lead.statement.headings[-2:]:
                self._under_title[heading] += lead.chance

    def describe(self, members: Sequence[Phrase]) -> dict[str, float]:
        """Call it for the groups in order, strongest first."""
        lead = members[0]
        statement = lead.statement
        is_managing = lead.kinds[_CRUD]
        start = max(0, lead.position - _NEARBY)
        row = {
            "step of a title": min(map(self._chance_above, members)),
            "stronger in passage": math.log1p(self._described_in[statement.passage]),
            "stronger in section": math.log1p(self._described_in[statement.headings]),
            "others in statement": math.log1p(
                max(0, self._in_statement[lead.position] - lead.chance)
            ),
            "others under it": math.log1p(self._under_title[statement.text]),
            "busy section": self._best_in_statement[start : lead.position + _NEARBY].mean(),
            "spelled out": is_managing * math.log1p(self._upkeep_of[lead.data.stem]),
            "other upkeep": (1 - is_managing)
            * math.log1p(self._upkeep_of[lead.data.stem] * bool(lead.data.text)),
        }
        self._described_in[statement.passage] += lead.chance
        if statement.headings:
            self._described_in[statement.headings] += lead.chance
        return row

    def _chance_above(self, phrase: Phrase) -> float:
        """The chance that a title above the phrase is itself a transaction."""
        titles = phrase.statement.headings[-3:]
        return max((self._title_chances.get(title, 0.0) for title in titles), default=0.0)
