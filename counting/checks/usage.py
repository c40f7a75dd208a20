"""Data functions against the transactions that use them."""

from collections.abc import Iterator
from typing import NamedTuple

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import CheckedList
from counting.functions import Change, Function, Kind
from counting.names import shortenings
from extraction.messages import gettext as _
from extraction.text import data_stem
from extraction.text.owners import speaks_of_owner

# "Open account" may mean any data function that ends in "account".
_MOST_MEANINGS = 50


class _Usage(NamedTuple):
    """What the transactions do with the data functions. All are places in the list."""

    used: set[int]
    maybe_written: set[int]
    writers: dict[int, int]
    """For a data function, the first transaction that surely writes it."""


def _usage(listing: CheckedList) -> _Usage:
    usage = _Usage(used=set(), maybe_written=set(), writers={})
    short_for: dict[str, list[int]] = {}
    for stem, position in listing.by_stem.items():
        for part in shortenings(stem):
            short_for.setdefault(part, []).append(position)
    for position, row in listing.transactions.items():
        phrase = listing.phrase(position)
        named = _data_named_by(row, listing)
        named.update(short_for.get(phrase.stem, ())[:_MOST_MEANINGS])
        usage.used.update(named)
        is_unexplained_output = row.kind is Kind.EO and not phrase.action.kind
        if row.kind is Kind.EI or phrase.action.writes or is_unexplained_output:
            usage.maybe_written.update(named)
        surely_writes = row.kind is Kind.EI and phrase.action.writes
        if surely_writes and row.change is not Change.DELETED and phrase.stem in listing.by_stem:
            usage.writers.setdefault(listing.by_stem[phrase.stem], position)
    return usage


def _data_named_by(transaction: Function, listing: CheckedList) -> set[int]:
    """Finds the data that it uses, or that its name, description or innermost module names."""
    stems = map(data_stem, transaction.uses)
    named = {listing.by_stem[stem] for stem in stems if stem in listing.by_stem}
    text = " ; ".join((transaction.name, transaction.description, *transaction.modules[-1:]))
    named.update(listing.named_in(text))
    return named


def use_of_data(listing: CheckedList) -> Iterator[Finding]:
    """Finds data functions that no transaction uses or writes, and EIFs that one writes."""
    used, maybe_written, writers = _usage(listing)
    # Where most data functions go unnamed, that is the list's style of naming, and tells nothing.
    distinct_files = set(listing.by_stem.values())
    can_tell = listing.is_whole_application and len(used) >= len(distinct_files) / 2
    for position, row in listing.data.items():
        first = listing.by_stem[data_stem(row.name)]
        if row.name in listing.used_as:
            continue  # The requirements tell more than the list does.
        if row.kind is Kind.EIF and first in writers:
            message = _("“%(name)s” is listed as an EIF, but “%(other)s” writes it.")
            finding = listing.flag(Rule.WRONG_TYPE, message, position, writers[first])
            yield listing.retyping(finding, Kind.ILF)
        elif can_tell and first not in used:
            message = _("No listed transaction names “%(name)s”.")
            finding = listing.flag(Rule.UNUSED, message, position)
            yield listing.rejecting(finding, Reason.NOT_USED)
        elif can_tell and row.kind is Kind.ILF and first not in maybe_written:
            message = _(
                "No listed transaction writes “%(name)s”. "
                "It is an EIF, or a transaction is missing."
            )
            finding = listing.flag(Rule.UNWRITTEN, message, position)
            yield listing.retyping(finding, Kind.EIF)


def missing_owners(listing: CheckedList) -> Iterator[Finding]:
    """Finds EIFs of which nothing says what application maintains them."""
    for position, row in listing.data.items():
        text = " ".join((row.name, row.description, row.remarks))
        if row.kind is Kind.EIF and not row.owner and not speaks_of_owner(text):
            message = _("Nothing says which application maintains “%(name)s”.")
            yield listing.flag(Rule.NO_OWNER, message, position)
