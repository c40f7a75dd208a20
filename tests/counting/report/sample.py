"""A small report that has every part."""

from dataclasses import replace
from fractions import Fraction

from counting.audit import ClaimLine
from counting.checks import Reason
from counting.counts import Count
from counting.functions import Change, Function, Kind, Reuse
from counting.prices import BEIJING
from counting.report.content import Report
from counting.report.record import (
    Citation,
    CountRecord,
    Grounds,
    RecordedQuestion,
    Rejection,
    SourceDocument,
)

BERTH = Function(
    "Berth",
    Kind.ILF,
    dets=3,
    refs=2,
    modules=("Harbour", "Berths"),
    description="A place where a boat moors.",
)
BOOK = Function("Book berth", Kind.EI, uses=("Berth",), modules=("Harbour", "Berths", "Booking"))
TIDE = Function("Tide", Kind.EIF, owner="Coastguard", modules=("Harbour", "Tides*"))
FEES = Function("Total fees", Kind.EO, Change.CHANGED, Reuse.HIGH, modules=("Harbour", "Tides 2"))
FIND = Function("Find <berth>\x0b", Kind.EQ, remarks="=1+1")
CITATION = Citation("A skipper books a berth.", "harbour.pdf", "FR-2", "3.1 Berths", page=7)

RECORD = CountRecord(
    project="Harbour office",
    application="Port",
    analyst="analyst-1",
    documents=(SourceDocument("harbour.pdf", 2, "2026-05-04", 40, 6, ("5 Training",)),),
    grounds=(
        Grounds((CITATION,), dets=("number", "length", "depth"), subgroups=("Socket",)),
        Grounds((CITATION,), note="Agreed on site.", writes=("Berth",)),
        Grounds(),
        Grounds(),
        Grounds(),
    ),
    rejections=(Rejection("Flag", Kind.ILF, Reason.CODE_DATA, "A list of countries."),),
    questions=(RecordedQuestion("What does “manage” cover?", CITATION),),
    claim=(
        ClaimLine(replace(BERTH, claimed=Fraction(15)), 0),
        ClaimLine(replace(BERTH, name="Mooring"), 0),
        ClaimLine(BOOK, 1),
        ClaimLine(replace(TIDE, kind=Kind.ILF), 2),
        ClaimLine(replace(FEES, change=Change.ADDED, reuse=Reuse.LOW), 3),
        ClaimLine(Function("Flag", Kind.ILF), reason=Reason.CODE_DATA),
    ),
)
NOTES = {
    "client": "Port trust",
    "purpose": "To check a bid.\nIt is the second.",
    "scope": "Phase 1",
}


def report(rules="cn-estimated", cost=BEIJING, **terms):
    count = Count(rules, (BERTH, BOOK, TIDE, FEES, FIND), cost=cost, **terms)
    return Report(count, RECORD, NOTES, version=1, date="2026-05-06")
