"""Template tags for models."""

from django import template

from annotation.training.queries import follows_models

register = template.Library()
register.filter(follows_models)
