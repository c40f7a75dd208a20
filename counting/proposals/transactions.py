"""Proposes EIs, EOs and EQs from the verbs that act on data functions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from counting.functions import Change, Choice, Function, Kind
from counting.names import Phrase, read_phrase, step_key
from counting.proposals.mentions import Mention, by_data_function
from counting.verbs import STANDARD_VERBS, Action, Verbs
from extraction.messages import gettext_noop
from extraction.text import data_stem, fold, name_key
from extraction.text.actions import READING, has_derived_data, without_view

_LONGEST_VERB = 12


class Flag(Choice):
    """What the expert should look at before accepting a proposal."""

    EXPANDED = (
        "expanded",
        gettext_noop(
            "It is only implied by a word such as “maintain”. Drop it if it is not meant."
        ),
    )
    OUTPUT = (
        "output",
        gettext_noop("An output is an EQ if it only retrieves data, and otherwise an EO."),
    )
    LOG_IN = "log-in", gettext_noop("Logging in counts once: as an EQ, unless it stores something.")


@dataclass(frozen=True, slots=True)
class TransactionProposal:
    function: Function  # `uses` names its data function
    action: Action
    evidence: tuple[Mention, ...]
    flag: Flag | None
    step: tuple[str, str]  # as Steps gives it
    opening: str  # with a data function's name after it, a name that owes nothing to the baseline


class Steps:
    """Says which step on which data function a transaction is, whatever its name's wording."""

    def __init__(self, known: Iterable[Function], verbs: Verbs = STANDARD_VERBS) -> None:
        self.verbs = verbs
        self.stems = {
            data_stem(name): data_stem(row.name)
            for row in known
            if row.kind.is_data
            for name in row.names
        }

    def of(self, function: Function) -> Iterator[tuple[str, str]]:
        """One for each of its names."""
        for name in function.names if not function.kind.is_data else ():
            phrase = self._phrase(name)
            for data in map(data_stem, function.uses[:1] or [without_view(phrase.data)]):
                yield step_key(phrase.verb, phrase.action), self.stems.get(data, data)

    def _phrase(self, name: str) -> Phrase:
        """取消订阅 holds two verbs.

        Where 订阅 is a data function, the first is the one that acts.
        """
        key = name_key(name)
        for verb in (key[:length] for length in range(min(len(key) - 1, _LONGEST_VERB), 0, -1)):
            if (
                verb in self.verbs.actions
                and data_stem(data := key.removeprefix(verb)) in self.stems
            ):
                return Phrase(verb, self.verbs.actions[verb], data_stem(data), leads=True)
        return read_phrase(name, self.verbs)


def propose_transactions(
    mentions: Iterable[Mention],
    *,
    listed: Iterable[Function] = (),
    baseline: Iterable[Function] = (),
    verbs: Verbs = STANDARD_VERBS,
) -> list[TransactionProposal]:
    """One for each step on each data function, less those already `listed` in the project.

    The data functions of `listed` and `baseline` lend their names and aliases. What the baseline
    has is unchanged.
    """
    listed, baseline = list(listed), list(baseline)
    known = Steps(baseline + listed, verbs)
    taken = {key for row in listed for key in known.of(row)}
    had = {key: row for row in baseline for key in known.of(row)}
    proposals = []
    for name, group in by_data_function(mentions, listed + baseline).items():
        steps: dict[tuple[str, Action], list[Mention]] = {}
        for mention in group:
            action = verbs.action(mention.verb)
            if action is Action.MAINTAIN and mention.source:
                continue  # The other system maintains it.
            if mention.source and verbs.listed(mention.verb) in READING:
                continue  # That is part of some other process, and shows the user nothing.
            for part in (part for part in action.parts if part.kind):
                steps.setdefault(
                    (step_key(verbs.listed(mention.verb) or "", part), part), []
                ).append(mention)
        for (step, action), evidence in steps.items():
            if (key := (step, data_stem(name))) not in taken:
                proposals.append(_propose(name, action, key, evidence, had.get(key), verbs))
    return proposals


def _propose(
    data: str,
    action: Action,
    step: tuple[str, str],
    evidence: list[Mention],
    known: Function | None,
    verbs: Verbs,
) -> TransactionProposal:
    evidence = sorted(evidence, key=lambda mention: verbs.action(mention.verb) is Action.MAINTAIN)
    verb, kind, flag = verbs.listed(evidence[0].verb) or "", action.kind or Kind.EI, None
    language = verbs.language_of(verb)
    if verbs.action(verb) is Action.MAINTAIN:
        verb, flag = [*language.verbs_for(action), action.value][0], Flag.EXPANDED
    elif action is Action.LOG_IN:
        flag = Flag.LOG_IN
    elif action is Action.OUTPUT:
        flag = Flag.OUTPUT
        kind = (
            Kind.EO
            if any(has_derived_data(fold(mention.sentence)) for mention in evidence)
            else Kind.EQ
        )
    opening = f"{verb.capitalize()} " if language.has_spaces else verb
    function = Function(opening + data, kind, uses=(data,))
    if known:
        function = replace(
            known,
            change=Change.UNCHANGED,
            dets_before=known.dets,
            refs_before=known.refs,
            uses=(data,),
        )
    return TransactionProposal(function, action, tuple(evidence), flag, step, opening)
