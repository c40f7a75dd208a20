"""Times the grid, prices, closing, signing, reports and scores."""

from pathlib import Path
from urllib.parse import urlencode

from benchmarks._scale.growth.review import FILE_KINDS
from benchmarks._scale.growth.server import TimedServer

ROWS_ON_SCREEN = 40
ROWS_EDITED = 100


def time_grid(server: TimedServer) -> None:
    counted = [function for function in server.dex.listed("functions") if function["is_counted"]]
    ids = [function["id"] for function in counted]
    file = next(function["id"] for function in counted if function["kind"] in FILE_KINDS)
    module = next(function["modules"] for function in counted if function["modules"])
    with server.action(f"Editing {ROWS_EDITED} functions"):
        server.post("functions/edits", functions=ids[:ROWS_EDITED], reuse="high")
    with server.action("Taking those edits back"):
        server.post("functions/resets", functions=ids[:ROWS_EDITED])
    with server.action(f"Pasting {ROWS_EDITED} new functions"):
        names = [f"Print statement {number}" for number in range(ROWS_EDITED)]
        server.post("grid/clipboard", text="\n".join(f"{name}\tEO" for name in names))
        server.post("functions/pastes", rows=[{"name": name, "kind": "EO"} for name in names])
    with server.action("Renaming a module"):
        server.post("modules/moves", module=module, to=["Renamed"])
    server.time_pages(
        {
            "Grid": "count/functions/",
            "Grid: one function": f"count/functions/{file}/",
            "Grid: passages to attach": f"count/functions/{file}/passages/?q=zygote",
            "CRUD matrix": "count/matrix/",
        }
    )
    on_screen = urlencode({"id": ids[-ROWS_ON_SCREEN:]}, doseq=True)
    server.time_routes(
        {
            "Grid: the order": "grid/order",
            f"Grid: {ROWS_ON_SCREEN} rows": f"grid/rows?{on_screen}",
            "Grid: the totals": "grid/totals",
            "Functions by key (`count/functions`)": "count/functions",
        }
    )


def time_unsigned_count(server: TimedServer) -> None:
    with server.action("Adding a price profile"):
        profile = server.post(
            "/prices", name="Frame", date="2026-03-01", currency="EUR", point_price="400"
        )
    with server.action("Choosing a price profile"):
        server.send("PATCH", "count", prices=str(profile["id"]))
    server.time_pages(
        {
            "Prices": "/prices/",
            "Rules and cost": "count/terms/",
            "Count summary": "count/",
            "Audit of the claim": "count/audit/",
            "Draft report": "count/report/",
            "Scores": "scores/",
            "Scores: what was missed": "scores/misses/",
            "Glossary": "glossary/",
        }
    )
    server.time_routes(
        {
            "Count": "count",
            "Audit of the claim": "count/audit",
            "Review as Excel": "review/export?format=xlsx",
            "Scores": "scores",
            "Glossary": "glossary",
            "Glossary as Excel": "glossary/export?format=xlsx",
        }
    )


def time_signing(server: TimedServer, workbook: Path) -> None:
    """Closes the review and signs the count, whose workbook it saves."""
    with server.action("Closing the review"):
        server.post("review/closure")
    with server.action("Reopening the review"):
        server.send("DELETE", "review/closure")
    server.wait_for_draft()
    server.post("review/closure")
    server.wait_for_jobs()
    draft = server.get("count")
    with server.action("Signing the count"):
        server.post("counts", baseline=draft["baseline"], fingerprint=draft["fingerprint"])
    server.wait_until_idle()
    server.time_pages(
        {
            "Signed report": "counts/1/",
            "Count summary, once signed": "count/",
            "Scores, once closed": "scores/",
            "Consistency, once closed": "consistency/",
            "History": "history/",
            "Comments": "comments/",
            "Team": "team/",
            "Settings": "settings/",
        }
    )
    server.time_routes(
        {
            "Signed count": "counts/1",
            "Word report": "counts/1/export?format=docx",
            "Workbook": "counts/1/export?format=xlsx",
            "History": "history",
        }
    )
    workbook.write_bytes(server.dex.call("GET", server.api_path("counts/1/export")).content)
