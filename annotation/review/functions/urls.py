from django.urls import URLPattern, path

from annotation.review.functions import api as endpoints

PROJECT = "projects/<int:project_id>"
FUNCTIONS = f"{PROJECT}/functions"
FUNCTION = f"{FUNCTIONS}/<int:function_id>"

pages: list[URLPattern] = []
api = [
    path(FUNCTIONS, endpoints.Functions.as_view(), name="stored-functions"),
    path(f"{FUNCTIONS}/draft", endpoints.DraftRequests.as_view(), name="function-draft"),
    path(f"{FUNCTIONS}/verdicts", endpoints.FunctionVerdicts.as_view(), name="function-verdicts"),
    path(
        f"{FUNCTIONS}/decisions", endpoints.FunctionDecisions.as_view(), name="function-decisions"
    ),
    path(f"{FUNCTIONS}/proposals", endpoints.Proposals.as_view(), name="function-proposals"),
    path(f"{FUNCTIONS}/merges", endpoints.Merges.as_view(), name="function-merges"),
    path(f"{FUNCTIONS}/splits", endpoints.Splits.as_view(), name="function-splits"),
    path(f"{FUNCTIONS}/edits", endpoints.Edits.as_view(), name="function-edits"),
    path(f"{FUNCTIONS}/resets", endpoints.Resets.as_view(), name="function-resets"),
    path(f"{FUNCTIONS}/pastes", endpoints.Pastes.as_view(), name="function-pastes"),
    path(FUNCTION, endpoints.OneFunction.as_view(), name="function"),
    path(f"{FUNCTION}/evidence", endpoints.Citations.as_view(), name="citations"),
    path(
        f"{FUNCTION}/evidence/<int:evidence_id>", endpoints.OneCitation.as_view(), name="citation"
    ),
    path(f"{PROJECT}/modules/moves", endpoints.ModuleMoves.as_view(), name="module-moves"),
    path(f"{PROJECT}/names/moves", endpoints.NameMoves.as_view(), name="name-moves"),
    path(f"{PROJECT}/steps/<int:step_id>/undo", endpoints.Undo.as_view(), name="undo-step"),
]
