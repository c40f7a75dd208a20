"""The list under review, with what every check needs to know of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from counting.checks.findings import Finding, Reason, Rule
from counting.counts import are_all_new
from counting.functions import Function, Kind
from counting.names import VerbPhrase, read_phrase
from counting.rulesets import RuleSet
from counting.verbs import Verbs
from extraction.text import NameMatcher, data_stem, name_stem


@dataclass(frozen=True)
class CheckedList:
    functions: Sequence[Function]
    rules: RuleSet
    verbs: Verbs
    evidenced: Collection[str] | None
    found_names: Collection[str]
    baseline: Sequence[Function] | None
    used_as: Mapping[str, Kind]

    @cached_property
    def data(self) -> dict[int, Function]:
        """The data functions, by their positions in the list."""
        return {position: row for position, row in enumerate(self.functions) if row.kind.is_data}

    @cached_property
    def transactions(self) -> dict[int, Function]:
        """The transactions, by their positions in the list."""
        return {
            position: row for position, row in enumerate(self.functions) if not row.kind.is_data
        }

    @cached_property
    def by_stem(self) -> dict[str, int]:
        """The position of the first data function that goes by each name, by the name's stem."""
        positions = {}
        for position, row in reversed(self.data.items()):
            for name in row.names:
                positions[data_stem(name)] = position
        return positions

    @cached_property
    def is_whole_application(self) -> bool:
        """False for an enhancement, which lists only what it touches."""
        return are_all_new(self.functions) and not self.baseline

    @cached_property
    def _matcher(self) -> NameMatcher:
        return NameMatcher(stem for stem in self.by_stem if stem)

    def phrase(self, position: int) -> VerbPhrase:
        """Splits the name of the function at this position into its verb and its data."""
        return read_phrase(self.functions[position].name, self.verbs)

    def named_in(self, text: str) -> Iterator[int]:
        """Gives the positions of the data functions whose names the text holds."""
        plain = name_stem(text + " .")  # The full stop keeps a closing 信息 or "data".
        for span in self._matcher.find_all(plain):
            stem = span.of(plain)
            if stem in self.by_stem:
                yield self.by_stem[stem]

    def flag(
        self, rule: Rule, message: str, position: int, *others: int, **values: object
    ) -> Finding:
        """Makes a finding about one row. `message` may hold %(name)s and %(other)s."""
        rows = (position, *others)
        names = tuple(self.functions[place].name for place in rows)
        details = {"name": names[0], "other": names[-1], **values}
        return Finding(rule, message % details, rows, names)

    def rejecting(self, finding: Finding, reason: Reason) -> Finding:
        """Adds the suggestion to reject the function, and what that would save."""
        row = self.functions[finding.position]
        return replace(finding, reason=reason, effect=-self.rules.points(row))

    def retyping(self, finding: Finding, kind: Kind) -> Finding:
        """Adds the suggestion to give the function another type, and its effect on the size."""
        row = self.functions[finding.position]
        retyped = replace(row, kind=kind)
        return replace(finding, kind=kind, effect=self.gain(row, retyped))

    def gain(self, before: Function, after: Function) -> Fraction:
        return self.rules.points(after) - self.rules.points(before)
