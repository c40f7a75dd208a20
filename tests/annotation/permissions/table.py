"""The words in which each capability's module here says who may use its routes."""

from typing import NamedTuple

EXPERT, DEVELOPER, MANAGER = {"expert"}, {"developer"}, {"manager"}
ADMIN, LEAD, PORTFOLIO = {"admin"}, {"lead"}, {"portfolio"}
MEMBERS = EXPERT | DEVELOPER | MANAGER
# The outsider is an expert, but of another project.
SIGNED_IN = MEMBERS | ADMIN | LEAD | PORTFOLIO | {"outsider"}
ANYONE = SIGNED_IN | {"anonymous"}


class Route(NamedTuple):
    """`values` is the body, or the query of a GET. A string such as "{item_id}" stands for that
    part of the world.
    """

    method: str
    name: str
    allowed: set
    values: dict = {}
