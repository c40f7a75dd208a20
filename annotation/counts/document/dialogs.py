"""The forms in which selected words become a function, or the evidence of one."""

from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.verbs import verbs_of
from annotation.counts.document.finding import functions_to_offer
from annotation.counts.document.viewer import Viewer
from annotation.documents.models import StoredPassage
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
    """Reads the selection, grown to the whole words that it touches, or else the whole passage."""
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
    name = proposed_name(chosen["passage"], chosen["span"])
    action = read_phrase(name, verbs_of(project.application_id)).action
    kinds = [Kind.EI, Kind.EO, Kind.EQ]
    # Closing the review fixes the files.
    if not project.closed_at:
        kinds += [Kind.ILF, Kind.EIF]
    return chosen | {
        "name": name[:1].upper() + name[1:],
        "proposed_kind": action.kind or Kind.EI,
        "kinds": kinds,
        "module": module_of(project, chosen["passage"], name),
    }


def proposed_name(passage: StoredPassage, selected: Span | None) -> str:
    """The selected words, or else the passage's title. It is empty if that is too long."""
    if selected:
        name = " ".join(selected.of(passage.text).split())
    elif passage.kind == PassageKind.HEADING:
        name = bare_title(passage.text)
    else:
        name = passage.name
    return name if len(name) <= LONGEST_PROPOSED_NAME else ""


@project_page("counts/document/attaching.html")
def attaching(request: SignedIn, project: Project) -> Context:
    chosen = chosen_words(request, project)
    viewer = Viewer.of(request.user, project)
    return chosen | {"functions": functions_to_offer(viewer, chosen["passage"], chosen["q"])}
