"""Template tags for a project's size."""

from statistics import mean

from django import template
from django.utils import timezone

from annotation.jobs.models import UNFINISHED, Job
from annotation.projects.jobs.services import visible_jobs
from annotation.scores.models import DraftSizes
from annotation.scores.sizes.queries import Size, sized_projects, sizes_of
from annotation.scores.sizes.ranges import IN_TEAMS_RECORD

register = template.Library()


@register.simple_tag(takes_context=True)
def project_size(context: template.RequestContext) -> Size | None:
    """Gives the size of the page's project, or None for those who may not see it."""
    user = context["user"]
    projects = sized_projects(user).filter(pk=context["project"].pk)
    sizes = sizes_of(user, list(projects))
    return sizes[0] if sizes else None


@register.simple_tag(takes_context=True)
def early_size_job(context: template.RequestContext, size: Size) -> Job | None:
    """Gives the draft to watch. One that is not due yet is shown only in place of a size."""
    jobs = visible_jobs(context["user"]).filter(
        kind="draft", project=size.project, state__in=UNFINISHED
    )
    if size.early:
        jobs = jobs.filter(due_at__lte=timezone.now())
    return jobs.last()


@register.simple_tag
def draft_errors() -> dict[str, float] | None:
    """Gives the mean size errors of the first drafts and of the starter's, in signed projects."""
    sizes = list(DraftSizes.objects.filter(IN_TEAMS_RECORD, signed__gt=0))
    if not sizes:
        return None
    return {
        "projects": len(sizes),
        "drafted": mean(abs(size.drafted / size.signed - 1) for size in sizes),
        "starter": mean(abs(size.starter / size.signed - 1) for size in sizes),
    }
