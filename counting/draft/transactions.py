"""Makes the rows of transactions from groups of phrases."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from counting.draft.analysis import Analysis
from counting.draft.modules import Modules
from counting.draft.phrases import Phrase
from counting.draft.rows import DraftRow, QuotedText, distinct_evidence, quoted_round
from counting.draft.transaction_features import kinds_of
from counting.functions import Kind
from counting.verbs import VerbAction
from extraction.text import name_key
from extraction.text.languages.base import Language
from extraction.text.languages.lexicon import TransactionWords
from extraction.text.tokens import count_tokens

_LIKELY = 0.3
# A phrase that may have been put into its group wrongly is also a candidate by itself.
_SHARE_IF_APART = 0.5
_LEAST_APART = 0.02
_MOST_SMALL_WORDS = 3  # In a name, beside its data: "Create a new order".
_QUOTATIONS_BEFORE_A_REPEAT = 2


class CandidateTransaction(NamedTuple):
    row: DraftRow
    phrases: list[Phrase]
    """The one that names the row comes first."""


class _Claim(NamedTuple):
    """Some phrases, and the chance that they are a transaction that no stronger claim is."""

    chance: float
    phrases: list[Phrase]


class _Meant(NamedTuple):
    """A transaction that some phrases stand for."""

    key: Hashable
    """What its repeats share."""
    name: str
    kind: Kind


def find_transactions(analysis: Analysis) -> list[CandidateTransaction]:
    """Gives the possible transactions, the likeliest first.

    What "manage" implies and the text also spells out is one row.
    """
    claims = sorted(_claims(analysis), key=lambda claim: -claim.chance)
    likely = [claim.phrases for claim in claims if claim.chance >= _LIKELY]
    modules = Modules(analysis.statements, likely)
    found: dict[Hashable, CandidateTransaction] = {}
    for chance, phrases in claims:
        quotations = [quoted_round(phrase.statement, phrase.span) for phrase in phrases]
        evidence = distinct_evidence(quotations)
        module = modules.of(phrases)
        for key, name, kind in _meant_by(phrases, analysis.language):
            if key in found:
                found[key] = _with_repeat(found[key], evidence)
            else:
                row = DraftRow(name, kind, chance, module, evidence)
                found[key] = CandidateTransaction(row, phrases)
    return list(found.values())


def _claims(analysis: Analysis) -> Iterator[_Claim]:
    """Yields each group, and each phrase that may have been put into its group wrongly."""
    chances = analysis.transaction_chances.tolist()
    for chance, group in zip(chances, analysis.transactions, strict=True):
        phrases = [analysis.phrases[member] for member in group.members]
        yield _Claim(chance, phrases)
        for phrase, bond in zip(phrases[1:], group.bonds, strict=True):
            chance_apart = chance * phrase.chance * (1 - bond) * _SHARE_IF_APART
            if chance_apart >= _LEAST_APART:
                yield _Claim(chance_apart, [phrase])


def _with_repeat(
    transaction: CandidateTransaction, repeat: Sequence[QuotedText]
) -> CandidateTransaction:
    """Adds the evidence of a repeat, whose best quotation comes soon after the row's own best."""
    best = transaction.row.evidence[:_QUOTATIONS_BEFORE_A_REPEAT]
    rest = transaction.row.evidence[_QUOTATIONS_BEFORE_A_REPEAT:]
    evidence = distinct_evidence([*best, repeat[0], *rest, *repeat[1:]])
    return transaction._replace(row=replace(transaction.row, evidence=evidence))


def _meant_by(phrases: list[Phrase], language: Language) -> Iterator[_Meant]:
    """Yields the transaction that a group stands for, or the four of a "manage"."""
    lead = phrases[0]
    chances = kinds_of(phrases)
    as_input, as_output, as_query, as_manage = chances
    if as_manage == chances.max() and lead.data.text:
        for action in VerbAction.MAINTAIN.parts:
            wording = TransactionWords(language.verbs_for(action)[0], lead.data.text)
            name = language.transaction_name(wording)
            yield _Meant((action.value, lead.data.stem), name, action.kind or Kind.EI)
    elif as_input + as_manage >= as_output + as_query:
        yield _Meant(_key(lead), lead.name, Kind.EI)
    elif as_output > as_query:
        yield _Meant(_key(lead), lead.name, Kind.EO)
    else:
        yield _Meant(_key(lead), lead.name, Kind.EQ)


def _key(phrase: Phrase) -> Hashable:
    """Gives one key to "Create an order" and "Add orders", another to "Add orders to a batch"."""
    if phrase.data.text and phrase.is_upkeep:
        other_words = count_tokens(phrase.name) - count_tokens(phrase.data.text)
        if other_words <= _MOST_SMALL_WORDS:
            return phrase.step, phrase.data.stem
    return name_key(phrase.name)
