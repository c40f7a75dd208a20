"""Where a function that is made from a passage stands in the count."""

from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.projects.models import Project
from annotation.review.functions.models import MODULE_SEPARATOR
from extraction.formats.ids import bare_title
from extraction.records import MAX_NAME_LENGTH
from extraction.text import name_key
from extraction.text.headings import has_a_word, is_stock_heading

MOST_LEVELS = 3


def position_of(project: Project, passage: StoredPassage) -> int:
    """The passage's number, counted through all the project's documents as the draft does."""
    earlier = latest_versions(project).filter(document__lt=passage.version.document_id)
    return StoredPassage.objects.filter(version__in=earlier).count() + passage.index


def module_of(project: Project, passage: StoredPassage, name: str) -> list[str]:
    """The titles of the passage's sections, from the first that is a module already.

    It leaves out the document's title, stock headings and the heading of the function itself.
    """
    sections = passage.version.sections
    around = sections.filter(first__lte=passage.index, last__gte=passage.index)
    headings = list(around.values_list("title", flat=True))
    # A lone section of the first level is the document's title.
    if len(headings) > 1 and sections.filter(depth=1).count() == 1:
        del headings[0]
    titles = []
    for heading in headings:
        title = (bare_title(heading) or heading)[:MAX_NAME_LENGTH]
        if has_a_word(title) and not is_stock_heading(title) and name_key(title) != name_key(name):
            titles.append(title)
    modules = project.functions.order_by().values_list("module", flat=True).distinct()
    outermost = {module.partition(MODULE_SEPARATOR)[0] for module in modules}
    first = next((index for index, title in enumerate(titles) if title in outermost), 0)
    return list(dict.fromkeys(titles[first:]))[:MOST_LEVELS]
