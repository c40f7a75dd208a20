"""Makes the rows of transactions from groups of phrases."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from counting.draft.analysis import Analysis
from counting.draft.modules import Modules
from counting.draft.phrases import Phrase
from counting.draft.rows import DraftRow, distinct_evidence, quote
from counting.draft.transaction_features import kinds_of
from counting.functions import Kind
from counting.verbs import VerbAction
from extraction.text import name_key, tokenize
from extraction.text.languages.base import Language
from extraction.text.languages.lexicon import TransactionWords

_LIKELY = 0.3
_LEAST_APART = 0.02
_SMALL_WORDS = 3


class CandidateTransaction(NamedTuple):
    row: DraftRow
    phrases: list[Phrase]


class _Claim(NamedTuple):
    """Some phrases, and the chance that they are a transaction that no stronger claim is."""

    chance: float
    phrases: list[Phrase]


def find_transactions(analysis: Analysis) -> list[CandidateTransaction]:
    """The likeliest first. What "manage" implies and the text also spells out is one row."""
    claims = sorted(_claims(analysis), key=lambda claim: -claim.chance)
    counted = [claim.phrases for claim in claims if claim.chance >= _LIKELY]
    modules = Modules(analysis.statements, counted)
    found: dict[Hashable, CandidateTransaction] = {}
    for chance, phrases in claims:
        evidence = distinct_evidence([quote(each.statement, each.span) for each in phrases])
        module = modules.of(phrases)
        for key, name, kind in _steps(phrases, analysis.language):
            row = DraftRow(name, kind, chance, module, evidence)
            if key in found:
                found[key] = _with_evidence(found[key], row)
            else:
                found[key] = CandidateTransaction(row, phrases)
    return list(found.values())


def _claims(analysis: Analysis) -> Iterator[_Claim]:
    """Each group, and each phrase that may have been put into its group wrongly."""
    chances = analysis.transaction_chances.tolist()
    for chance, group in zip(chances, analysis.transactions, strict=True):
        phrases = [analysis.phrases[at] for at in group.members]
        yield _Claim(chance, phrases)
        for phrase, bond in zip(phrases[1:], group.bonds, strict=True):
            apart = chance * phrase.chance * (1 - bond) / 2
            if apart >= _LEAST_APART:
                yield _Claim(apart, [phrase])


def _with_evidence(transaction: CandidateTransaction, repeat: DraftRow) -> CandidateTransaction:
    own = transaction.row.evidence
    evidence = distinct_evidence([*own[:2], repeat.evidence[0], *own[2:], *repeat.evidence[1:]])
    return transaction._replace(row=replace(transaction.row, evidence=evidence))


def _steps(phrases: list[Phrase], language: Language) -> Iterator[tuple[Hashable, str, Kind]]:
    """The transactions that a group stands for: a key that repeats share, a name and a kind."""
    lead = phrases[0]
    chances = kinds_of(phrases)
    as_input, as_output, as_query, as_upkeep = chances
    if as_upkeep == chances.max() and lead.data.text:
        for action in VerbAction.MAINTAIN.parts:
            wording = TransactionWords(language.verbs_for(action)[0], lead.data.text)
            name = language.transaction_name(wording)
            yield (action.value, lead.data.stem), name, action.kind or Kind.EI
    elif as_input + as_upkeep >= as_output + as_query:
        yield _key(lead), lead.name, Kind.EI
    elif as_output > as_query:
        yield _key(lead), lead.name, Kind.EO
    else:
        yield _key(lead), lead.name, Kind.EQ


def _key(phrase: Phrase) -> Hashable:
    """Equal for "Create an order" and "Add orders", but not for "Add orders to a batch"."""
    extra_words = len(tokenize(phrase.name)) - len(tokenize(phrase.data.text))
    if (
        phrase.data.text
        and phrase.action in VerbAction.MAINTAIN.parts
        and extra_words <= _SMALL_WORDS
    ):
        return phrase.step, phrase.data.stem
    return name_key(phrase.name)
