"""The forms in which selected words become a function, or the evidence of one."""

from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.verbs import verbs_of
from annotation.counts.document.finding import functions_to_offer
from annotation.counts.document.viewer import Viewer
from annotation.projects.access import require_role
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.review.functions.citing import current_passage
from annotation.review.functions.sections import module_of
from annotation.review.functions.serializers import CitationSerializer
from annotation.web.pages import Context
from annotation.web.validation import validated
from counting.functions import Kind
from counting.names import read_phrase
from extraction.formats import PassageKind
from extraction.formats.ids import bare_title
from extraction.records import Span
from extraction.text import tokenize

LONGEST_PROPOSED_NAME = 80


class WordsQuery(CitationSerializer):
    q = serializers.CharField(max_length=200, default="", allow_blank=True)


def chosen_words(request: SignedIn, project: Project) -> Context:
    """A selection grows to the whole words that it touches. With none, the passage is meant."""
    require_role(request.user, project, Role.EXPERT)
    query = validated(WordsQuery, request.GET)
    passage = current_passage(project, query["passage"])
    selected = Span(query.get("start", 0), query.get("end", 0))
    tokens = [token for token in tokenize(passage.text) if token.overlaps(selected)]
    span = Span(tokens[0].start, tokens[-1].end) if tokens else None
    words = span.of(passage.text) if span else passage.text
    return {"passage": passage, "span": span, "words": words, "q": query["q"]}


@project_page("counts/document/adding.html")
def adding(request: SignedIn, project: Project) -> Context:
    chosen = chosen_words(request, project)
    passage = chosen["passage"]
    if chosen["span"]:
        name = " ".join(chosen["words"].split())
    else:
        name = bare_title(passage.text) if passage.kind == PassageKind.HEADING else passage.name
    if len(name) > LONGEST_PROPOSED_NAME:
        name = ""
    action = read_phrase(name, verbs_of(project.application_id)).action
    return chosen | {
        "name": name[:1].upper() + name[1:],
        "proposed": action.kind or Kind.EI,
        "kinds": [Kind.EI, Kind.EO, Kind.EQ, *([] if project.closed_at else [Kind.ILF, Kind.EIF])],
        "module": module_of(project, passage, name),
    }


@project_page("counts/document/attaching.html")
def attaching(request: SignedIn, project: Project) -> Context:
    chosen = chosen_words(request, project)
    viewer = Viewer.of(request.user, project)
    return chosen | {"functions": functions_to_offer(viewer, chosen["passage"], chosen["q"])}
