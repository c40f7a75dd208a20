"""The system's name on a document's cover."""

import pytest

from extraction.formats import markdown_passages
from extraction.formats.document.title import subject_of

BODY = "## 1. Berths\n\nThe system shall list the berths.\n\n## 2. Fees\n\nA clerk can add a fee."


@pytest.mark.parametrize(
    ("cover", "name"),
    [
        (["# Harbour Portal: Software Requirements Specification v2.1"], "Harbour Portal"),
        (["# Payroll System Requirements"], "Payroll System"),
        (["# Software Requirements Specification for the Berth Planner"], "Berth Planner"),
        (["Software Requirements Specification", "for", "Berth Planner"], "Berth Planner"),
        (["Moorly", "Berth Booking System", "Requirements (SRS)"], "Moorly Berth Booking System"),
        (["CONFIDENTIAL", "Quay Ltd", "Berth Planner", "User Stories"], "Berth Planner"),
        (["# Berth Planner"], "Berth Planner"),
        (["# Requirements", "Project name: Berth Planner"], "Berth Planner"),
        (["# 港口调度系统软件需求规格说明书（V1.0）"], "港口调度系统"),
        (["某某科技有限公司", "《泊位管理平台》", "需求规格说明书"], "泊位管理平台"),
        (["Software Requirements Specification", "Course work, spring term"], ""),
        (["# 需求规格说明书", "版本：V1.0", "2026年3月"], ""),
        (["These are the requirements that the port has agreed to."], ""),
        (["Some notes"], ""),
        ([], ""),
    ],
)
def test_the_name_leaves_out_the_genre_the_version_and_the_rest_of_the_cover(cover, name):
    assert subject_of(markdown_passages("\n\n".join([*cover, BODY]))) == name
