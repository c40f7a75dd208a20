"""A project's places, and the tabs of each. It is here since it draws on every room."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.counts.tags import with_baseline
from annotation.projects.access import READERS, experts_of
from annotation.projects.models import Project, Role
from annotation.projects.sight import sees_suggestions
from annotation.web.tags import address_of

register = template.Library()

ADMIN = "admin"
PORTFOLIO = "portfolio"
MEMBERS = tuple(Role)
EXPERT = (Role.EXPERT,)
DEVELOPER = (Role.DEVELOPER,)


@dataclass(frozen=True)
class Visit:
    """Who is looking at which page of which project."""

    user: User
    project: Project
    roles: Collection[str]
    """In the project, and across the installation."""
    page: str


class PlaceTab(NamedTuple):
    """One tab. It is shown to those with any of its `roles`, where it `applies`."""

    page: str
    label: object
    roles: Collection[str]
    also: Collection[str] = ()
    """The pages under it."""
    applies: Callable[[Visit], bool] = lambda visit: True

    def is_current(self, visit: Visit) -> bool:
        return visit.page == self.page or visit.page in self.also

    def is_shown(self, visit: Visit) -> bool:
        is_allowed = any(role in visit.roles for role in self.roles)
        return is_allowed and (self.is_current(visit) or self.applies(visit))


class ProjectPlace(NamedTuple):
    """One entry of a project's main navigation."""

    label: object
    tabs: list[PlaceTab]

    def is_current(self, visit: Visit) -> bool:
        return any(tab.is_current(visit) for tab in self.tabs)


def has_two_experts(visit: Visit) -> bool:
    project = visit.project
    return bool(project.double_share) or len(experts_of(project)) > 1


def has_sight(visit: Visit) -> bool:
    return sees_suggestions(visit.user, visit.project)


def shows_baseline(visit: Visit) -> bool:
    return with_baseline(visit.project)


OVERVIEW = [
    PlaceTab("project", _("Overview"), (*MEMBERS, ADMIN, PORTFOLIO)),
    PlaceTab("project-comments", _("Comments"), MEMBERS),
    PlaceTab("project-history", _("History"), READERS),
]
VIEWS_OF_A_DOCUMENT = ["project-document", "project-document-questions", "project-document-changes"]
DOCUMENTS = [
    PlaceTab("project-documents", _("Documents"), MEMBERS, VIEWS_OF_A_DOCUMENT),
    PlaceTab("project-requirements", _("Requirements"), MEMBERS),
    PlaceTab("project-glossary", _("Glossary"), MEMBERS, applies=has_sight),
    PlaceTab("project-imports", _("Import"), EXPERT, ["project-import"]),
]
LABEL = [
    PlaceTab("project-label", _("Label"), EXPERT),
    PlaceTab("project-progress", _("Progress"), READERS),
    PlaceTab("project-consistency", _("Consistency"), EXPERT),
    PlaceTab("project-disagreements", _("Agreement"), READERS, applies=has_two_experts),
    PlaceTab("project-dictionary", _("Dictionary"), EXPERT),
]
OWN_LIST = [PlaceTab("project-list", _("My list"), DEVELOPER)]
SUGGESTIONS = [PlaceTab("project-suggestions", _("Suggestions"), DEVELOPER, applies=has_sight)]
REVIEW = [
    PlaceTab("project-review", _("Files and transactions"), READERS),
    PlaceTab("project-findings", _("Findings"), READERS),
]
COUNT = [
    PlaceTab("project-functions", _("Functions"), READERS),
    PlaceTab("project-matrix", _("CRUD matrix"), READERS),
    PlaceTab("project-baseline", _("Baseline"), EXPERT, applies=shows_baseline),
    PlaceTab("project-terms", _("Rules and cost"), READERS),
    PlaceTab("project-count", _("Summary"), READERS, ["project-report", "project-draft-report"]),
    PlaceTab("project-audit", _("Audit"), READERS),
]
SCORES = [PlaceTab("project-scores", _("Scores"), (*READERS, PORTFOLIO), ["project-misses"])]
SETTINGS = [
    PlaceTab("project-settings", _("Settings"), (*EXPERT, ADMIN)),
    PlaceTab("project-team", _("Team"), (*MEMBERS, ADMIN)),
]
PLACES = [
    ProjectPlace(_("Overview"), OVERVIEW),
    ProjectPlace(_("Documents"), DOCUMENTS),
    ProjectPlace(_("Label"), LABEL),
    ProjectPlace(_("My list"), OWN_LIST),
    ProjectPlace(_("Suggestions"), SUGGESTIONS),
    ProjectPlace(_("Review"), REVIEW),
    ProjectPlace(_("Count"), COUNT),
    ProjectPlace(_("Scores"), SCORES),
    ProjectPlace(_("Settings"), SETTINGS),
]


def visit_in(context: template.RequestContext) -> Visit:
    user = context["user"]
    roles = set(context["roles"])
    if user.is_admin:
        roles.add(ADMIN)
    if user.is_portfolio:
        roles.add(PORTFOLIO)
    match = context.request.resolver_match
    page = match.url_name if match else None
    return Visit(user, context["project"], roles, page or "")


class TabLink(NamedTuple):
    tab: PlaceTab
    label: object
    is_current: bool


def links_as_html(visit: Visit, links: list[TabLink]) -> SafeString:
    values = []
    for link in links:
        url = address_of(link.tab.page, visit.project.pk)
        values.append((url, "page" if link.is_current else "false", link.label))
    return format_html_join("", '<a href="{}" aria-current="{}">{}</a>', values)


@register.simple_tag(takes_context=True)
def place_links(context: template.RequestContext) -> SafeString:
    """Each place leads to the first of its tabs that the visitor has."""
    visit = visit_in(context)
    links = []
    for place in PLACES:
        for tab in place.tabs:
            if tab.is_shown(visit):
                links.append(TabLink(tab, place.label, place.is_current(visit)))
                break
    return links_as_html(visit, links)


@register.simple_tag(takes_context=True)
def place_tabs(context: template.RequestContext) -> str:
    """The tabs of the current place, if the visitor has more than one."""
    visit = visit_in(context)
    place = next((place for place in PLACES if place.is_current(visit)), None)
    if place is None:
        return ""
    tabs = [tab for tab in place.tabs if tab.is_shown(visit)]
    if len(tabs) < 2:
        return ""
    shown = links_as_html(visit, [TabLink(tab, tab.label, tab.is_current(visit)) for tab in tabs])
    return format_html('<nav class="tabs place" aria-label="{}">{}</nav>', place.label, shown)
