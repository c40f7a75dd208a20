"""Times the pages that show every project."""

from benchmarks._scale.growth.inputs import ProjectFiles, write_requirements
from benchmarks._scale.growth.server import TimedServer

# The installation has one small project for so many requirements of the large one.
REQUIREMENTS_PER_PROJECT = 30
REQUIREMENTS_IN_A_SMALL_PROJECT = 5


def add_small_projects(server: TimedServer, inputs: ProjectFiles) -> None:
    """Each has verdicts, and every second one is closed."""
    projects = []
    for first in range(0, len(inputs.requirements), REQUIREMENTS_PER_PROJECT):
        requirements = inputs.requirements[first : first + REQUIREMENTS_IN_A_SMALL_PROJECT]
        file = write_requirements(server.dex.folder / "small.jsonl", requirements)
        project = server.post("/projects", name=f"Project {first}", trains=False)
        projects.append(f"/projects/{project['id']}")
        server.post_file(f"{projects[-1]}/imports", file, at_once=True)
    server.wait_for_draft()
    for project in projects:
        server.post(f"{project}/functions/verdicts", all_open="all", verdict="confirmed")
    for project in projects[::2]:
        if server.get(f"{project}/functions")["results"]:
            server.post(f"{project}/review/closure")
    server.wait_until_idle()


def time_portfolio(server: TimedServer) -> None:
    server.time_pages(
        {
            "Home": "/",
            "Scores of all projects": "/scores/",
            "Sizes of all projects": "/sizes/",
            "Models": "/models/",
            "Dictionary": "/dictionary/",
            "People": "/people/",
            "Server": "/server/",
            "Audit log": "/server/audit/",
        }
    )
    server.time_routes(
        {
            "Projects": "/projects",
            "Scores of all projects": "/scores",
            "Sizes of all projects": "/sizes",
            "Jobs": "/jobs",
            "Audit log as CSV": "/server/audit?format=csv",
        }
    )
