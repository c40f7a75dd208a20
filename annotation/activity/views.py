from annotation.activity import services
from annotation.activity.api import TopicSerializer
from annotation.projects.models import Project
from annotation.web.api import validated
from annotation.web.pages import Context, SignedIn, page, paged


@page("activity/history.html")
def history(request: SignedIn, project: Project) -> Context:
    return {"page": paged(request, services.history(request.user, project))}


@page("activity/comments.html")
def comments(request: SignedIn, project: Project) -> Context:
    return {"page": paged(request, services.list_comments(request.user, project).reverse())}


@page("activity/thread.html")
def thread(request: SignedIn, project: Project) -> Context:
    topic = validated(TopicSerializer, request.GET)
    return {"comments": services.list_comments(request.user, project, **topic), "topic": topic}
