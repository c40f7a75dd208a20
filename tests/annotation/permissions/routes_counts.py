from counting.counts import Count
from counting.functions import Function, Kind
from counting.stored import to_json
from tests.annotation.permissions.table import (
    DEVELOPER,
    EXPERT,
    LEAD,
    MANAGER,
    MEMBERS,
    PORTFOLIO,
    SIGNED_IN,
    Route,
)

READERS = EXPERT | MANAGER
KEEPERS = EXPERT | LEAD


def build(cast, user):
    project, count = cast.project, Count("sfp", (Function("classified ledger", Kind.ILF),))
    project.counts.create(
        number=1,
        revision=1,
        signed_by=cast.expert,
        rules=count.rules,
        figures={"unadjusted": "7", "indicative": "35"},
        notes={"purpose": "classified purpose"},
        content=to_json(count),
        sources=[[]],
    )
    sheet = project.application.sheets.create(revision=2, name="baseline.csv", by=cast.expert)
    layer = project.application.layers.create(place=0)
    known = project.application.functions.create()
    layer.entries.create(function=known, name="archive", kind="ILF")
    return {
        "number": 1,
        "sheet_id": sheet.pk,
        "df_key": str(project.functions.first().pk),
        "baseline_id": known.pk,
    }


ROUTES = [
    Route("get", "sizes", SIGNED_IN),
    Route("get", "api:sizes", SIGNED_IN),
    Route("get", "application", READERS | LEAD | PORTFOLIO),
    Route("get", "verbs", KEEPERS),
    *(
        Route(method, f"api:{name}", KEEPERS)
        for method in ["get", "post"]
        for name in ["baseline", "verbs"]
    ),
    Route("delete", "api:baseline-sheet", KEEPERS),
    Route("get", "project-baseline", EXPERT),
    Route("get", "api:project-baseline", EXPERT),
    Route(
        "post", "api:project-baseline", EXPERT, {"baseline": "{baseline_id}", "change": "changed"}
    ),
    Route("post", "api:function-links", EXPERT, {"function": "{function_id}", "baseline": None}),
    Route("post", "api:list-sheet", DEVELOPER),
    Route("post", "api:list-sheet-preview", DEVELOPER),
    Route("post", "api:baseline-preview", KEEPERS),
    *(
        Route("get", f"project-{name}", READERS)
        for name in ["findings", "count", "functions", "matrix", "terms", "report", "unsettled"]
    ),
    *(Route(method, "api:transactions", MEMBERS) for method in ["get", "post"]),
    Route(
        "post",
        "api:transaction-decisions",
        DEVELOPER,
        {"keys": ["{step_key}"], "decision": "accepted"},
    ),
    Route("post", "api:transaction-verdicts", EXPERT, {"all_open": True, "verdict": "confirmed"}),
    *(
        Route("get", f"api:{name}", READERS)
        for name in [
            "count",
            "functions",
            "count-export",
            "counts",
            "signed-count",
            "signed-export",
        ]
    ),
    Route("patch", "api:count", EXPERT, {"rules": "sfp@1"}),
    Route("post", "api:functions", EXPERT, {"name": "Load old invoices", "kind": "EI"}),
    Route("post", "api:sizings", EXPERT, {"key": "{df_key}", "dets": 4}),
    Route("post", "api:sizing-reset", EXPERT, {"key": "{df_key}"}),
    Route("post", "api:counts", EXPERT, {"baseline": 0, "fingerprint": "stale"}),
]
