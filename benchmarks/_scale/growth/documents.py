"""Times uploads, the document view, a new version and a change of scope."""

from pathlib import Path

from benchmarks._scale.growth.inputs import ProjectFiles
from benchmarks._scale.growth.server import TimedServer


def upload(server: TimedServer, file: Path, **fields: int) -> None:
    """Imports a file as the page does it, after its preview."""
    uploaded = server.post_file("imports", file, **fields)
    server.wait_for_jobs()
    server.post(f"imports/{uploaded['id']}/start")


def time_upload(server: TimedServer, kind: str, file: Path) -> None:
    with server.action(f"{kind}, from upload to draft"):
        with server.action(f"{kind}, from upload to suggestions"):
            upload(server, file)
        server.wait_for_draft()


def time_undoing_import(server: TimedServer) -> None:
    uploaded = server.get("imports")["results"][0]
    with server.action("Undoing an import"):
        server.send("DELETE", f"imports/{uploaded['id']}?discard_work=true")


def time_documents(server: TimedServer, inputs: ProjectFiles) -> None:
    document_id = server.get("documents")["results"][0]["id"]
    document = f"documents/{document_id}"
    with server.action("A new version, from upload to draft"):
        upload(server, inputs.next_version, document=document_id)
        server.wait_for_draft()

    last_section = server.dex.listed(f"{document}/outline")[-1]
    with server.action("Taking a section out of scope, to the draft"):
        with server.action("Taking a section out of scope"):
            server.post(f"{document}/scope", section=last_section["id"], scope="out")
        server.wait_for_draft()

    middle = len(inputs.requirements) // 2
    server.time_pages(
        {
            "Documents": "documents/",
            "Imports": "imports/",
            "Document": f"{document}/?at={middle}",
            "Document: the next part": f"{document}/part/?at={middle}",
            "Document: the outline": f"{document}/overview/?at={middle}",
            "Changes between versions": f"{document}/changes/",
            "Questions": f"{document}/questions/",
        }
    )
    server.time_routes(
        {
            "Outline": f"{document}/outline",
            "Passages": f"{document}/passages?offset={middle}",
            "The next uncovered passage": f"{document}/next?after={middle}",
            "Finding words in the document": f"{document}/next?to=words&q=zygote",
            "Questions": "questions",
        }
    )
    question = server.get("questions")["results"][-1]
    server.time_pages({"One question": f"question/?key={question['key']}"})
    with server.action("Answering a question"):
        server.post("questions", questions=[question["key"]], outcome="answered", text="Monthly.")
