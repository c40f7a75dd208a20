"""Times labelling, and the wait for suggestions that have learned from it."""

from collections import Counter
from urllib.parse import urlencode

from benchmarks._programs import wait_for
from benchmarks._scale.growth.inputs import ProjectFiles
from benchmarks._scale.growth.server import POLL_SECONDS, TimedServer
from benchmarks._scale.growth.stopwatch import Interface
from benchmarks._web.site import AN_HOUR

LABELLED_EVERY = 10
# The first batch of a refresh has the rows that are about to be shown.
REFRESHED_AFTER_RETRAIN = """
    SELECT id FROM annotation_job
    WHERE kind = 'suggest' AND progress > 0
    AND id > (SELECT max(id) FROM annotation_job WHERE kind = 'retrain')
"""


def label_next_row(server: TimedServer) -> None:
    """Finishes the next row, with its suggestions as its labels."""
    with server.stopwatch.timing(Interface.ACTION, "The next row to label"):
        row = server.post("next")
    spans = [[suggestion["start"], suggestion["end"]] for suggestion in row["suggestions"]]
    with server.stopwatch.timing(Interface.ACTION, "Finishing a row"):
        path = f"requirements/{row['id']}/annotation"
        server.send("PUT", path, revision=row["revision"], spans=spans, done=True)


def label_a_tenth(server: TimedServer, inputs: ProjectFiles) -> None:
    for _row in range(len(inputs.requirements) // LABELLED_EVERY):
        label_next_row(server)


def commonest_name(inputs: ProjectFiles) -> str:
    names = Counter(name for record in inputs.requirements for name in record.names)
    return max(names, key=names.__getitem__)


def time_labelling(server: TimedServer, inputs: ProjectFiles) -> None:
    label_a_tenth(server, inputs)
    name = commonest_name(inputs)
    with server.action("Labelling every occurrence of a name"):
        edit = server.post("occurrences", name=name)
    with server.action("Undoing those labels"):
        server.send("DELETE", f"occurrences/{edit['id']}")
    with server.action("Sharing out the rows"):
        server.post("assignments", experts=["lead"])
    server.time_pages(
        {
            "Label": "label/",
            "Occurrences of a name": f"label/occurrences/?{urlencode({'name': name})}",
            "Requirements": "requirements/",
            "Consistency": "consistency/",
            "Progress": "progress/",
        }
    )
    server.time_routes(
        {
            "Requirements": "requirements",
            "Consistency": "consistency/names",
            "Requirements as JSON Lines": "requirements/export?format=jsonl",
            "Requirements as Excel": "requirements/export?format=xlsx",
        }
    )


def time_fresh_suggestions(server: TimedServer, inputs: ProjectFiles) -> None:
    """In a project that trains, labels a tenth of the rows, and waits from the last of them."""
    label_a_tenth(server, inputs)
    with server.stopwatch.timing(Interface.ACTION, "From the last label to fresh suggestions"):
        wait_for(lambda: server.query(REFRESHED_AFTER_RETRAIN), AN_HOUR, POLL_SECONDS)
