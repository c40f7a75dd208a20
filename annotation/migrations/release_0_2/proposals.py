"""The files and transactions that release 0.2 proposed from the verbs that act on each name."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from statistics import mode
from typing import NamedTuple

from .rows import Row, against_baseline
from .words import (
    KINDS,
    MAINTAINING,
    PATTERNS,
    WORDS,
    Phrase,
    Verbs,
    data_stem,
    fold,
    name_key,
    standard_verbs,
    step_key,
)

# Why a file has its type, the strongest first.
GROUNDS = ("maintained", "imported", "external", "read-only", "assumed")
GUESSES = ("read-only", "assumed")
LONGEST_VERB = 12

# What a transaction does, and the stem of the file that it does it to.
Step = tuple[str, str]


class Mention(NamedTuple):
    """A name in a requirement, once for each verb that acts on it."""

    name: str
    verb: str = ""
    requirement: int | None = None
    start: int = 0
    sentence: str = ""
    source: str = ""
    fields: tuple[str, ...] = ()


class FileProposal(NamedTuple):
    function: Row
    ground: str
    evidence: list[Mention]
    fields: tuple[str, ...]


class TransactionProposal(NamedTuple):
    function: Row
    evidence: list[Mention]
    step: Step
    opening: str
    """With a file's name after it, a name that owes nothing to the baseline."""


def by_file(mentions: list[Mention], known: list[Row]) -> dict[str, list[Mention]]:
    """Groups mentions under the `known` file that they mean, or their commonest spelling."""
    exact: dict[str, str] = {}
    alike: dict[str, str] = {}
    for file in (row for row in known if row.is_file):
        for name in file.names:
            exact.setdefault(name_key(name), file.name)
            alike.setdefault(data_stem(name), file.name)
    groups = defaultdict(list)
    for mention in mentions:
        stem = data_stem(mention.name)
        listed = exact.get(name_key(mention.name)) or alike.get(stem)
        groups[listed, "" if listed else stem].append(mention)
    return {
        listed or mode(mention.name for mention in group): group
        for (listed, _stem), group in groups.items()
    }


def propose_files(mentions: list[Mention], baseline: list[Row], verbs: Verbs) -> list[FileProposal]:
    files = [row for row in baseline if row.is_file]
    groups = by_file(mentions, files)
    stems = set(map(data_stem, groups))
    proposals = [propose_file(name, group, stems, verbs) for name, group in groups.items()]
    placed = against_baseline([each.function for each in proposals], files)
    return [
        each._replace(function=row, ground="baseline" if row.link else each.ground)
        for each, row in zip(proposals, placed, strict=True)
    ]


def propose_file(
    name: str, mentions: list[Mention], stems: Container[str], verbs: Verbs
) -> FileProposal:
    fields: dict[str, str] = {}
    for mention in mentions:
        # A list that is mostly of other files names its kinds, not its fields.
        other_files = sum(data_stem(each) in stems for each in mention.fields)
        if 2 * other_files <= len(mention.fields):
            fields.update((name_key(each), each) for each in mention.fields)
    ground = min((ground_of(mention, verbs) for mention in mentions), key=GROUNDS.index)
    evidence = sorted(mentions, key=lambda mention: ground_of(mention, verbs) != ground)
    aliases = {name_key(mention.name): mention.name for mention in mentions}
    aliases.pop(name_key(name), None)
    function = Row(
        name,
        "EIF" if ground in ("external", "read-only") else "ILF",
        dets=len(fields) or None,
        refs=1 if fields else None,
        aliases=tuple(aliases.values()),
        owner=evidence[0].source if ground == "external" else "",
    )
    return FileProposal(function, ground, evidence, tuple(fields.values()))


def ground_of(mention: Mention, verbs: Verbs) -> str:
    action = verbs.action(mention.verb)
    if action == "import":
        return "imported"
    if mention.source and KINDS.get(action) != "EI":
        return "external"
    if KINDS.get(action) == "EI" or action == "maintain":
        return "maintained"
    return "assumed" if action == "none" else "read-only"


class Steps:
    """Says which step on which file a transaction is, whatever the wording of its name."""

    def __init__(self, known: list[Row], verbs: Verbs) -> None:
        self.verbs = verbs
        self.stems: dict[str, str] = {}
        for file in (row for row in known if row.is_file):
            self.stems.update((data_stem(name), data_stem(file.name)) for name in file.names)

    def of(self, row: Row) -> Iterator[Step]:
        """The step that each name of a transaction says. A file has none."""
        if row.is_file:
            return
        for name in row.names:
            phrase = self.phrase(name)
            data = data_stem(row.uses[0] if row.uses else PATTERNS["view"].sub("", phrase.data))
            yield step_key(phrase.verb, phrase.action), self.stems.get(data, data)

    def phrase(self, name: str) -> Phrase:
        key = name_key(name)
        for length in range(min(len(key) - 1, LONGEST_VERB), 0, -1):
            verb = key[:length]
            if verb in self.verbs.actions and data_stem(key[length:]) in self.stems:
                return Phrase(verb, self.verbs.actions[verb], data_stem(key[length:]))
        return self.verbs.phrase(name)


def propose_transactions(
    mentions: list[Mention], files: list[Row], baseline: list[Row], verbs: Verbs
) -> list[TransactionProposal]:
    steps = Steps([*baseline, *files], verbs)
    known: dict[Step, Row] = {}
    for row in baseline:
        known.update((step, row) for step in steps.of(row))
    proposals = []
    for name, group in by_file(mentions, [*files, *baseline]).items():
        for (verb, action), evidence in by_step(group, verbs).items():
            step = (verb, data_stem(name))
            proposal = propose_transaction(name, action, step, evidence, verbs)
            if old := known.get(step):
                function = replace(old, change="unchanged", uses=(name,))
                function = replace(function, dets_before=old.dets, refs_before=old.refs)
                proposal = proposal._replace(function=function)
            proposals.append(proposal)
    return proposals


def by_step(mentions: list[Mention], verbs: Verbs) -> dict[tuple[str, str], list[Mention]]:
    """Groups one file's mentions by what is done to it: the step's key, and its action."""
    steps = defaultdict(list)
    for mention in mentions:
        verb = verbs.listed(mention.verb)
        action = verbs.action(mention.verb)
        if mention.source and (action == "maintain" or verb in WORDS["reading"]):
            continue
        parts = MAINTAINING if action == "maintain" else (action,)
        for part in parts:
            if part in KINDS:
                steps[step_key(verb, part), part].append(mention)
    return steps


def propose_transaction(
    name: str, action: str, step: Step, mentions: list[Mention], verbs: Verbs
) -> TransactionProposal:
    evidence = sorted(mentions, key=lambda mention: verbs.action(mention.verb) == "maintain")
    verb = verbs.listed(evidence[0].verb)
    language = verbs.language_of(verb)
    kind = KINDS[action]
    if verbs.action(verb) == "maintain":
        verb = standard_verbs(language, action)[0]
    elif action == "output":
        sentences = (fold(mention.sentence) for mention in evidence)
        kind = "EO" if any(map(PATTERNS["derived_data"].search, sentences)) else "EQ"
    opening = verb if language == "zh" else f"{verb.capitalize()} "
    return TransactionProposal(Row(opening + name, kind, uses=(name,)), evidence, step, opening)
