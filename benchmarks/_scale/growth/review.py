"""Times a developer's claim, the baseline, and an expert's review."""

from typing import Any

from benchmarks._scale.growth.inputs import ProjectFiles
from benchmarks._scale.growth.server import TimedServer
from benchmarks._scale.growth.stopwatch import MOST_REPEATS

FILE_KINDS = ("ILF", "EIF")


class OpenFunctions:
    """The drafted functions that wait for a verdict. Each action takes some that are untouched."""

    def __init__(self, server: TimedServer) -> None:
        self.files: list[dict[str, Any]] = []
        self.transactions: list[dict[str, Any]] = []
        for function in server.dex.listed("functions"):
            if function["is_waiting"] and function["origin"] == "draft":
                same_kind = self.files if function["kind"] in FILE_KINDS else self.transactions
                same_kind.append(function)

    def take_file(self) -> int:
        return self.files.pop()["id"]

    def take_transaction(self) -> int:
        return self.transactions.pop()["id"]


def time_claim(server: TimedServer, inputs: ProjectFiles) -> None:
    server.post("members", username="lead", roles=["expert", "developer"])
    with server.action("Previewing a developer's sheet"):
        server.post_file("list/sheet/preview", inputs.claim)
    with server.action("Uploading a developer's sheet"):
        server.post_file("list/sheet", inputs.claim)
    server.time_pages({"My list": "my-list/"})
    server.time_routes({"My list": "list"})
    with server.action("Handing in a developer's sheet"):
        server.post("list/hand-in")

    functions = OpenFunctions(server)
    for _repeat in range(MOST_REPEATS):
        with server.action("A developer's decision"):
            chosen = [functions.take_transaction()]
            server.post("functions/decisions", functions=chosen, decision="accepted")
    server.time_pages(
        {
            "Developer's suggestions": "suggestions/",
            "Developer's suggestions: one function": f"suggestions/{functions.take_file()}/",
        }
    )
    server.time_routes({"The developers' list as Excel": "items/export?format=xlsx"})


def time_baseline(server: TimedServer, inputs: ProjectFiles) -> None:
    project = server.dex.call("GET", server.dex.api).json()
    application = f"/applications/{project['application']['id']}"
    with server.action("Importing a baseline"):
        sheet = server.post_file(f"{application}/baseline", inputs.baseline)
    with server.action("Undoing the baseline's import"):
        server.send("DELETE", f"{application}/baseline/{sheet['id']}")
    server.post_file(f"{application}/baseline", inputs.baseline)
    server.wait_for_jobs()
    server.time_pages(
        {
            "Baseline": "count/baseline/",
            "Application": f"{application}/",
            "Verbs": f"{application}/verbs/",
        }
    )
    server.time_routes({"Baseline": "baseline"})


def time_review(server: TimedServer) -> None:
    server.wait_until_idle()
    functions = OpenFunctions(server)
    file = functions.take_file()
    passage = functions.transactions[0]["evidence"][0]["passage"]
    server.time_pages(
        {
            "Project overview": "",
            "Review board": "review/",
            "Review board: a changed row": f"review/rows/?functions={file}",
            "Review board: one function": f"review/{file}/",
            "Review board: where to merge": f"review/targets/?functions={file}",
            "Findings": "review/findings/",
            "Document: adding a function": f"passages/adding/?passage={passage}",
            "Document: attaching a passage": f"passages/attaching/?passage={passage}",
        }
    )
    server.time_routes(
        {
            "Progress": "progress",
            "Functions": "functions",
            "One function": f"functions/{file}",
            "Findings": "findings",
            "Names of files (`items`)": "items",
            "Review by names (`review`)": "review",
            "Transactions by key (`transactions`)": "transactions",
        }
    )
    for repeat in range(MOST_REPEATS):
        time_single_actions(server, functions, passage, new_name=f"Approve request {repeat}")
    with server.action("Drafting again"):
        server.post("functions/draft")
        server.wait_for_draft()
    with server.action("Confirming all the rest"):
        server.post("functions/verdicts", all_open="all", verdict="confirmed")


def time_single_actions(
    server: TimedServer, functions: OpenFunctions, passage: int, new_name: str
) -> None:
    file = functions.take_file()
    with server.action("Confirming a file"):
        server.post("functions/verdicts", functions=[file], verdict="confirmed")
    with server.action("Rejecting a transaction"):
        chosen = [functions.take_transaction()]
        server.post("functions/verdicts", functions=chosen, verdict="rejected", reason="technical")
    with server.action("Merging two files"):
        chosen = [functions.take_file()]
        step = server.post("functions/merges", functions=chosen, into=file, anyway=True)
    with server.action("Undoing a merge"):
        server.post(f"steps/{step['id']}/undo")
    with server.action("Giving a file another name"):
        server.post("names/moves", text=f"{new_name} ledger", to=file)
    with server.action("Adding a transaction"):
        step = server.post("functions", name=new_name, kind="EI")
    added = step["functions"][0]
    with server.action("Attaching a passage"):
        server.post(f"functions/{added}/evidence", passage=passage)
    with server.action("Splitting a transaction"):
        parts = [{"name": f"{new_name} online"}, {"name": f"{new_name} by post"}]
        server.post("functions/splits", function=added, parts=parts)
    with server.action("Commenting"):
        server.post("comments", function=added, text="Is this one process?")
