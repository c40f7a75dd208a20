"""Template tags for a project's size."""

from django import template

from annotation.scores.sizes.queries import Size, sized_projects, sizes_of

register = template.Library()


@register.simple_tag(takes_context=True)
def project_size(context: template.RequestContext) -> Size | None:
    """None for those who may not see it."""
    user = context["user"]
    return next(
        iter(sizes_of(user, list(sized_projects(user).filter(pk=context["project"].pk)))), None
    )
