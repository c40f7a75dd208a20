"""The automatic review of the developers' list. It changes nothing: the expert decides."""

from dataclasses import dataclass, replace

from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.counts.baselines.access import keeps_application
from annotation.counts.baselines.services import baseline_for
from annotation.counts.baselines.verbs import verbs_of
from annotation.counts.draft import terms_of
from annotation.counts.lines import Line
from annotation.counts.usage import catch_up
from annotation.counts.worksheet import Worksheet
from annotation.projects.access import require_reader
from annotation.projects.models import Project
from annotation.review.claims import handed_in_claims
from annotation.review.models import Evidence, ReviewItem
from counting.checks import Finding, Reason, Rule, check
from counting.functions import Function, Kind
from counting.proposals.data_functions import Ground
from extraction.text import name_key

SURE_GROUNDS = (Ground.MAINTAINED, Ground.IMPORTED, Ground.EXTERNAL)


@dataclass(frozen=True)
class Flagged:
    finding: Finding
    item: ReviewItem | None
    line: Line | None

    @property
    def belongs_to(self) -> str:
        """The DF that the suggested verdict would name."""
        others = self.finding.functions[1:2] if self.finding.reason else ()
        return self.finding.name or next(iter(others), "")

    @property
    def is_repeat(self) -> bool:
        """The board holds a name once, however often it was listed, so it cannot be rejected."""
        names = {name_key(name) for name in self.finding.functions}
        return self.finding.reason == Reason.DUPLICATE and len(names) == 1


def list_findings(user: User, project: Project) -> list[Flagged]:
    require_reader(user, project)
    catch_up(project)
    return shown_to(user, project, review_list(project, Worksheet(project)))


def shown_to(user: User, project: Project, flagged: list[Flagged]) -> list[Flagged]:
    """Takes the baseline's names out of findings, unless `user` may see those."""
    if keeps_application(user, project.application):
        return flagged
    return [replace(each, finding=without_baseline_name(each.finding)) for each in flagged]


def without_baseline_name(finding: Finding) -> Finding:
    if finding.rule is not Rule.BASELINE or len(finding.functions) == 1:
        return finding
    name = finding.functions[0]
    message = _("“%(name)s” is listed as added, but the application already has it.")
    return replace(finding, message=message % {"name": name}, functions=(name,))


def review_list(project: Project, sheet: Worksheet | None = None) -> list[Flagged]:
    """Without a worksheet it checks the names of the DFs alone, which is quick enough for every
    view of the board.
    """
    claims = [claim for claim in handed_in_claims(project) if sheet or claim.kind.is_data]
    typed = {name_key(claim.name) for claim in claims if claim.kind.is_data}
    items = {
        item.key: item
        for item in project.items.filter(is_listed=True).prefetch_related("target", "judged_by")
    }
    functions = claims + [
        Function(item.name, Kind.ILF) for key, item in items.items() if key not in typed
    ]
    if not functions:
        return []
    evidence = (
        Evidence.objects.filter(item__project=project)
        .values_list("item__name", flat=True)
        .distinct()
    )
    evidenced = {
        *evidence,
        *project.entries.exclude(requirement=None).values_list("name", flat=True),
    }
    lines: dict[tuple[str, tuple[str, ...]], Line] = {}
    if sheet:
        lines = {
            (name_key(line.claim.name), line.claim.modules): line
            for line in sheet.by_line_key.values()
            if line.claim
        }
        evidenced |= {line.claim.name for line in lines.values() if line.claim and line.row_ids}
    findings = check(
        functions,
        terms_of(project).rules,
        evidenced=evidenced,
        found_names=list(evidence.filter(Q(is_labelled=True) | Q(confidence__isnull=False))),
        used_as={
            line.claim.name: line.proposed.kind
            for line in lines.values()
            if line.claim and line.hint in SURE_GROUNDS
        },
        baseline=(sheet.baseline if sheet else baseline_for(project)) or None,
        verbs=verbs_of(project.application_id),
    )
    flagged = []
    for finding in findings:
        function = functions[finding.rows[0]]
        key = name_key(function.name)
        flagged.append(
            Flagged(
                finding,
                items.get(key) if function.kind.is_data else None,
                lines.get((key, function.modules)),
            )
        )
    return flagged
