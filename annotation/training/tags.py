"""Template tags for models."""

from django import template

from annotation.training.queries import follows_models
from extraction.installing import current_step

register = template.Library()
register.filter(follows_models)
register.simple_tag(current_step, name="installing_step")
