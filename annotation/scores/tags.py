"""Template tags for a project's size."""

from statistics import mean

from django import template
from django.utils import timezone

from annotation.jobs.models import UNFINISHED, Job
from annotation.projects.jobs.services import visible_jobs
from annotation.scores.models import DraftSizes
from annotation.scores.sizes.queries import Size, sized_projects, sizes_of

register = template.Library()


@register.simple_tag(takes_context=True)
def project_size(context: template.RequestContext) -> Size | None:
    """None for those who may not see it."""
    user = context["user"]
    return next(
        iter(sizes_of(user, list(sized_projects(user).filter(pk=context["project"].pk)))), None
    )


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
    """The mean size errors of the first drafts and of the starter's, over the signed projects."""
    sizes = list(DraftSizes.objects.filter(project__purge_at=None, signed__gt=0))
    if not sizes:
        return None
    return {
        "projects": len(sizes),
        "drafted": mean(abs(each.drafted / each.signed - 1) for each in sizes),
        "starter": mean(abs(each.starter / each.signed - 1) for each in sizes),
    }
