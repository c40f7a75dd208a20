from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from annotation import urls

handler404 = "annotation.web.pages.not_found"
handler500 = "dexweb.errors.server_error"

urlpatterns = [
    path("", include(urls.pages)),
    path("api/", include((urls.api, "api"))),
    path("api/schema", SpectacularAPIView.as_view(), name="schema"),
    path("api/", SpectacularSwaggerSplitView.as_view(template_name="api.html"), name="api-docs"),
    path("language/", login_not_required(set_language), name="set-language"),
]
