"""Template tags for jobs."""

from django import template

from annotation.jobs.queries import lacks_worker

register = template.Library()
register.filter(lacks_worker)
