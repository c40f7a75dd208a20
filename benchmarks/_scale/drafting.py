"""Runs inside `dex shell`. It does the draft job with rows that are known, in place of the models'.

So a project has exactly as many functions as were asked for. They are stored as any draft's are.
"""

from unittest.mock import patch

from annotation.jobs.models import Job, JobState
from annotation.jobs.running import run_job
from benchmarks._scale.rows import made_up_requirements
from counting.draft.rows import Draft, DraftRow, FileUse, QuotedText
from counting.functions import Kind
from counting.rulesets import china


def drafted_rows(size: int) -> list[DraftRow]:
    rows = []
    for index, requirement in enumerate(made_up_requirements(range(size))):
        kind = Kind(requirement.kind)
        names = (requirement.name,) if kind.is_data else ()
        uses = () if kind.is_data else (FileUse(requirement.file, writes=kind is Kind.EI),)
        evidence = (QuotedText(requirement.text, index),)
        rows.append(
            DraftRow(requirement.name, kind, 0.8, (requirement.module,), evidence, names, uses=uses)
        )
    return rows


def run_drafts(project_id: int, size: int) -> None:
    draft = Draft(china.ESTIMATED.id, tuple(drafted_rows(size)), (), (0.5, 1.5))
    waiting = Job.objects.filter(kind="draft", project=project_id, state=JobState.QUEUED)
    with (
        patch("annotation.counts.draft_job.draft_count", return_value=draft),
        patch("annotation.counts.draft_job.live_model"),
        # A labelled project asks for a second draft, which the real models would make.
        patch("annotation.counts.draft_job.request_redraft"),
    ):
        for job in waiting:
            waiting.update(due_at=job.created_at)
            run_job(job.pk)
