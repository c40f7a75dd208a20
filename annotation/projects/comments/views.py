from annotation.accounts.endpoints import SignedIn
from annotation.projects.comments import services
from annotation.projects.comments.api import TopicSerializer
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.web.pages import Context, paged
from annotation.web.validation import validated


@project_page("projects/comments/comments.html")
def comments(request: SignedIn, project: Project) -> Context:
    return {"page": paged(request, services.list_comments(request.user, project).reverse())}


@project_page("projects/comments/thread.html")
def thread(request: SignedIn, project: Project) -> Context:
    topic = validated(TopicSerializer, request.GET)
    return {"comments": services.list_comments(request.user, project, **topic), "topic": topic}
