"""Proposes ILF or EIF, and DETs, from how the requirements use a data function."""

from collections.abc import Iterable
from dataclasses import dataclass

from counting.baseline import against_baseline
from counting.functions import Change, Choice, Function, Kind
from counting.proposals.mentions import Mention, by_data_function
from counting.verbs import STANDARD_VERBS, Action, Verbs
from extraction.messages import gettext_noop
from extraction.text import data_stem, name_key


class Ground(Choice):
    """Why a type is proposed."""

    BASELINE = "baseline", gettext_noop("The application already has it.")
    MAINTAINED = "maintained", gettext_noop("A requirement has this application maintain it.")
    IMPORTED = "imported", gettext_noop("It is brought in and then stored here.")
    EXTERNAL = (
        "external",
        gettext_noop("It comes from another system, and no requirement changes it here."),
    )
    READ_ONLY = (
        "read-only",
        gettext_noop("It is only read. Name its owner, or make it an ILF if it is kept here."),
    )
    ASSUMED = (
        "assumed",
        gettext_noop("No requirement says who maintains it, so it is taken to be kept here."),
    )


@dataclass(frozen=True, slots=True)
class DataProposal:
    function: Function
    ground: Ground
    evidence: tuple[Mention, ...]  # all its mentions, those that show the ground first
    fields: tuple[str, ...]


def propose_data_functions(
    mentions: Iterable[Mention], *, baseline: Iterable[Function] = (), verbs: Verbs = STANDARD_VERBS
) -> list[DataProposal]:
    """One for each distinct data function. One that the `baseline` has is unchanged."""
    baseline = [function for function in baseline if function.kind.is_data]
    groups = by_data_function(mentions, baseline)
    stems = set(map(data_stem, groups))
    proposals = [
        _propose(name, group, _fields(group, stems), verbs) for name, group in groups.items()
    ]
    placed = against_baseline((proposal.function for proposal in proposals), baseline)
    return [
        DataProposal(
            row,
            Ground.BASELINE if row.change is Change.UNCHANGED else new.ground,
            new.evidence,
            new.fields,
        )
        for row, new in zip(placed, proposals, strict=True)
    ]


def _fields(mentions: list[Mention], stems: set[str]) -> tuple[str, ...]:
    """A list that is mostly of other data functions names its kinds, not its fields."""
    lists = (
        m.fields
        for m in mentions
        if 2 * sum(data_stem(field) in stems for field in m.fields) <= len(m.fields)
    )
    return tuple({name_key(field): field for fields in lists for field in fields}.values())


def _propose(
    name: str, mentions: list[Mention], fields: tuple[str, ...], verbs: Verbs
) -> DataProposal:
    grounds = [_ground(mention, verbs.action(mention.verb)) for mention in mentions]
    ground = min(grounds, key=list(Ground).index)
    evidence = [mention for mention, own in zip(mentions, grounds, strict=True) if own is ground]
    evidence += [
        mention for mention, own in zip(mentions, grounds, strict=True) if own is not ground
    ]
    function = Function(
        name,
        Kind.EIF if ground in (Ground.EXTERNAL, Ground.READ_ONLY) else Kind.ILF,
        dets=len(fields) or None,
        refs=1 if fields else None,
        aliases=tuple(
            {
                name_key(m.name): m.name for m in mentions if name_key(m.name) != name_key(name)
            }.values()
        ),
        owner=evidence[0].source if ground is Ground.EXTERNAL else "",
    )
    return DataProposal(function, ground, tuple(evidence), fields)


def _ground(mention: Mention, action: Action) -> Ground:
    if action is Action.IMPORT:
        return Ground.IMPORTED
    # 汇率由财务系统维护: the verb writes, but it is the other system's.
    if mention.source and (not action.writes or action is Action.MAINTAIN):
        return Ground.EXTERNAL
    if action.writes:
        return Ground.MAINTAINED
    return Ground.ASSUMED if action is Action.NONE else Ground.READ_ONLY
