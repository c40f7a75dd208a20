from annotation.comments import services
from annotation.comments.api import TopicSerializer
from annotation.projects.models import Project
from annotation.web.api import validated
from annotation.web.pages import Context, SignedIn, page, paged


@page("comments/comments.html")
def comments(request: SignedIn, project: Project) -> Context:
    return {"page": paged(request, services.list_comments(request.user, project).reverse())}


@page("comments/thread.html")
def thread(request: SignedIn, project: Project) -> Context:
    topic = validated(TopicSerializer, request.GET)
    return {"comments": services.list_comments(request.user, project, **topic), "topic": topic}
