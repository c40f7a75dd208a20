from annotation.review.functions.adding import add
from tests.annotation.permissions.table import DEVELOPER, EXPERT, MANAGER, MEMBERS, Route

FILE = {"functions": ["{function_id}"]}
# A row that is not found is left out of the answer, since an undo may have removed it.
ROWS = {"functions": ["{step_key}"]}


def build(cast, user):
    project = cast.project
    file = project.functions.get(name="classified invoices")
    added = add(cast.expert, project, name="Void classified invoices", kind="EI")
    step = project.function_steps.create(by=user or cast.expert, action="size", size=0, changes=[])
    return {
        "function_id": file.pk,
        "other_file_id": project.functions.files().exclude(pk=file.pk).first().pk,
        "transaction_id": added.function_ids[0],
        "step_key": str(added.function_ids[0]),
        "evidence_id": file.evidence.first().pk,
        "step_id": step.pk,
    }


ROUTES = [
    Route("get", "project-review-rows", EXPERT | MANAGER, ROWS),
    Route("get", "project-review-panel", EXPERT | MANAGER),
    Route("get", "project-review-targets", EXPERT, FILE),
    Route("get", "project-suggestion-rows", MEMBERS, ROWS),
    Route("get", "project-suggestion-panel", MEMBERS),
    Route("get", "project-last-step", MEMBERS),
    Route("get", "api:stored-functions", MEMBERS),
    Route("get", "api:function", MEMBERS),
    Route("get", "api:findings", EXPERT | MANAGER),
    Route("post", "api:stored-functions", EXPERT, {"name": "ledger", "kind": "ILF"}),
    Route("post", "api:function-draft", EXPERT),
    Route("post", "api:function-verdicts", EXPERT, FILE | {"verdict": "confirmed"}),
    Route("post", "api:function-decisions", DEVELOPER, FILE | {"decision": "accepted"}),
    Route("post", "api:function-proposals", DEVELOPER, {"name": "ledger"}),
    Route("post", "api:function-merges", EXPERT, FILE | {"into": "{other_file_id}"}),
    Route(
        "post",
        "api:function-splits",
        EXPERT,
        {"function": "{function_id}", "parts": [{"name": "bill"}, {"name": "note"}]},
    ),
    Route("post", "api:function-edits", EXPERT, FILE | {"dets": 4}),
    Route("post", "api:function-resets", EXPERT, FILE),
    Route("post", "api:function-pastes", EXPERT, {"rows": [{"name": "ledger", "kind": "ILF"}]}),
    Route("post", "api:citations", EXPERT, {"passage": "{passage_id}"}),
    Route("delete", "api:citation", EXPERT),
    Route("post", "api:module-moves", EXPERT, {"module": ["Sales"], "to": ["Shop"]}),
    Route("post", "api:name-moves", EXPERT, {"names": ["{item_id}"]}),
    Route("post", "api:finding-keeps", EXPERT, FILE | {"rule": "duplicate"}),
    Route("post", "api:undo-step", EXPERT | DEVELOPER),
]
