"""The work that people leave in a stored installation: every kind of thing that they can say."""

from benchmarks._programs import wait_for
from extraction.text import parse_brackets

APPLICATION = "Lending"
FIRST_RELEASE = [
    "A clerk can create a [loan application] with amount, term and purpose.",
    "A clerk can view the [loan application].",
    "An officer can change the [repayment plan].",
    "The system shall read the [credit rating] from the finance system.",
]
SECOND_RELEASE = [
    "An officer can delete a [loan application].",
    "A clerk can add a [guarantor] with name and address.",
    "A clerk can search [sureties] by name.",
    "An officer can create a [collateral] record for each loan.",
    "An officer can view the [collateral record].",
    "An officer can print the [arrears notice].",
    "An officer can add an [arrears notice].",
    "The system shall update the [session cache].",
    "An auditor can export the [audit opinion].",
]
SECOND_SHEET = [
    "Function name,Type,FP",
    "guarantor,ILF,10",
    "arrears notice,ILF,10",
    "exchange rate,EIF,7",
    "Add guarantor,EI,4",
    "Print arrears notice,EO,5",
    "Recalculate interest,EI,4",
]
WAREHOUSE = [
    "仓管员可以新增[入库单]，填写供应商和数量。",
    "仓管员可以查询[入库单]。",
    "仓管员可以修改[收货单]。",
    "管理员可以新增[供应商]档案。",
    "管理员可以删除[供应商档案]。",
    "系统每月导出[库存台账]。",
]
WAREHOUSE_SHEET = ["功能点名称,类型", "入库单,ILF", "库存台账,ILF", "新增入库单,EI", "盘点库存,EI"]
CLINIC_BASELINE = [
    "Function name,Type,DET,RET/FTR",
    "Patient master,ILF,25,2",
    "insurer,EIF,8,1",
    "Create patient,EI,12,1",
    "Search patients,EQ,6,1",
    "Delete patient,EI,3,1",
]
CLINIC_VISITS = [
    "A nurse can view the [patients].",
    "A nurse can create a [visit] with date, reason and doctor.",
    "A nurse can view the [visits].",
    "A nurse can add a [visit note].",
    "A nurse can change the [visit date].",
    "A nurse can update the [consultation].",
    "A doctor can maintain [prescriptions].",
    "A doctor can print the [waiting list].",
]
CLINIC_BILLING = [
    "A clerk can create an [invoice] with number, amount and date.",
    "A clerk can update the [consultation].",
    "A clerk can view the [insurers].",
    "A clerk can add a [refund].",
    "A clerk can view the [bills].",
    "A clerk can add a [fee].",
    "A clerk can import the [tariff] from the finance system.",
    "A clerk can delete an [invoice].",
    "A clerk can create a [reminder].",
    "A clerk can view the [dunning letter].",
]
FRAME_CONTRACT = {"name": "Frame", "date": "2026-03-01", "currency": "EUR", "point_price": "400"}
MARINA = """# Marina requirements

## Berths

The harbour master can add, change and search berths.

## Bookings

A skipper can create a booking. A skipper can cancel the booking.
"""


class Work:
    """One project, as its expert and its developer act on it."""

    def __init__(self, expert, developer, name, application, lines):
        self.expert = expert
        self.developer = developer
        created = expert.call("POST", "projects", name=name, application=application, trains=False)
        self.path = f"projects/{created['id']}"
        self.post("members", username=developer.call("GET", "me")["username"], roles=["developer"])
        self.upload(lines)

    def upload(self, lines):
        records = [parse_brackets(line) for line in lines]
        rows = [
            {"id": f"R-{number}", "text": record.text, "label": as_labels(record)}
            for number, record in enumerate(records, 1)
        ]
        self.expert.upload(self.path, rows)
        wait_until_idle(self.expert.site)

    def sign(self):
        wait_until_idle(self.expert.site)
        draft = self.expert.call("GET", f"{self.path}/count")
        self.post("counts", baseline=draft["baseline"], fingerprint=draft["fingerprint"])

    def take_out_of_scope(self, words):
        path = f"documents/{self.listed('documents')[0]['id']}"
        passage = next(each for each in self.listed(f"{path}/passages") if words in each["text"])
        self.post(f"{path}/scope", passage=passage["id"], scope="out")

    def post(self, path, **body):
        return self.expert.call("POST", f"{self.path}/{path}", **body)

    def listed(self, path):
        wait_until_idle(self.expert.site)
        return self.expert.call("GET", f"{self.path}/{path}?limit=1000")["results"]

    def item(self, name):
        return id_of(name, self.listed("items"))

    def function(self, name):
        return id_of(name, self.listed("functions"))

    def judge(self, item, verdict, **more):
        self.post("review/verdicts", items=[self.item(item)], verdict=verdict, **more)

    def judge_transaction(self, name, verdict, **more):
        self.post("functions/verdicts", functions=[self.function(name)], verdict=verdict, **more)

    def edit(self, function, **fields):
        self.post("functions/edits", functions=[self.function(function)], **fields)

    def decide(self, path, **decision):
        self.developer.call("POST", f"{self.path}/{path}", **decision)

    def hand_in(self, sheet):
        self.developer.post_file(f"{self.path}/list/sheet", "claim.csv", "\n".join(sheet))
        self.developer.call("POST", f"{self.path}/list/hand-in")


def wait_until_idle(site):
    """Waits for a resting draft too: labels reach only a project's second one."""
    unfinished = "SELECT 1 FROM annotation_job WHERE state IN ('queued', 'running')"
    wait_for(lambda: not site.query(unfinished), seconds=600)


def id_of(name, rows):
    """Finds the first row of this name, whatever capitals and articles the draft gave it."""

    def words(text):
        return [word for word in text.lower().split() if word not in ("a", "an", "the")]

    ids = [row["id"] for row in rows if words(row["name"]) == words(name)]
    assert ids, f"{name} is not among {[row['name'] for row in rows]}."
    return ids[0]


def as_labels(record):
    return [[span.start, span.end, "DF"] for span in record.spans]


def sign_first_release(expert, developer):
    work = Work(expert, developer, "Lending, first release", APPLICATION, FIRST_RELEASE)
    work.post("functions/verdicts", all_open="all", verdict="confirmed")
    work.edit("loan application", dets=24, refs=2)
    profile = expert.call("POST", "prices", **FRAME_CONTRACT)
    expert.call("PATCH", f"{work.path}/count", prices=profile["id"], other_costs="50")
    work.post("review/closure")
    work.sign()


def draft_second_release(expert, developer):
    """An open draft on the first release's baseline."""
    work = Work(expert, developer, "Lending, second release", APPLICATION, SECOND_RELEASE)
    work.hand_in(SECOND_SHEET)
    work.decide("decisions", items=[work.item("session cache")], decision="rejected")
    accepted = work.function("Export audit opinion")
    work.decide("functions/decisions", functions=[accepted], decision="accepted")
    for name in ("loan application", "arrears notice", "exchange rate"):
        work.judge(name, "confirmed")
    work.judge("sureties", "merged", name="guarantor")
    work.judge("collateral", "corrected", name="collateral record")
    work.judge("session cache", "rejected", reason="technical", note="Users never see it.")
    expert.call("PATCH", f"{work.path}/count", rules="ifpug-4.3.1@1", purpose="To price phase two.")
    work.edit("guarantor", dets=60, refs=3, remarks="Counted from the form.")
    work.edit("loan application", change="changed")
    work.edit("Print arrears notice", name="Send arrears notice", kind="EQ", dets=7, refs=2)
    work.judge_transaction("Add guarantor", "confirmed")
    work.judge_transaction("Recalculate interest", "rejected", reason="no-evidence")
    work.post("count/functions", name="Convert old guarantees", kind="EI")
    work.post("count/functions", name="repayment plan", kind="ILF", change="deleted")


def draft_warehouse(expert, developer):
    """An open draft with no baseline."""
    work = Work(expert, developer, "仓库管理一期", "仓库管理", WAREHOUSE)
    work.hand_in(WAREHOUSE_SHEET)
    work.judge("收货单", "merged", name="入库单")
    work.judge("供应商", "corrected", name="供应商档案")
    work.judge("库存台账", "confirmed")
    work.edit("库存台账", kind="EIF", reuse="high", owner="财务系统")
    work.judge_transaction("新增入库单", "confirmed")
    work.judge_transaction("盘点库存", "rejected", reason="other", note="二期再做")


def sign_clinic_visits(expert, developer):
    """Two signed versions on an imported baseline, with every kind of verdict."""
    work = Work(expert, developer, "Clinic, visits", "Clinic", CLINIC_VISITS)
    applications = expert.call("GET", "applications")["results"]
    clinic = next(each["id"] for each in applications if each["name"] == "Clinic")
    expert.post_file(f"applications/{clinic}/baseline", "clinic.csv", "\n".join(CLINIC_BASELINE))
    work.hand_in(["Function name,Type,Module", "visit,ILF,Ward", "Archive visit,EI,Ward"])
    rename = {"decision": "renamed", "name": "medication order"}
    work.decide("decisions", items=[work.item("prescriptions")], **rename)
    for name in ("patients", "visit", "visits", "prescriptions", "waiting list"):
        work.judge(name, "confirmed", note=f"Checked {name}.")
    work.judge("medication order", "merged", name="prescriptions")
    work.judge("visit note", "rejected", reason="subgroup", name="visit")
    work.judge("visit date", "rejected", reason="attribute", name="visit")
    work.judge("consultation", "rejected", reason="duplicate", name="visit")
    work.judge_transaction("Print waiting list", "confirmed")
    work.judge("waiting list", "rejected", reason="not-data")
    work.edit("patients", change="changed", dets=28)
    work.post("count/functions", name="Delete patient", kind="EI", change="deleted")
    work.post("transactions/verdicts", all_open=True, verdict="confirmed")
    work.sign()
    work.edit("Archive visit", name="Close visit", dets=16, refs=2)
    work.judge_transaction("Delete prescriptions", "rejected", reason="other", note="Never.")
    work.post("review/closure")
    work.sign()


def draft_clinic_billing(expert, developer):
    """An open draft, some of whose confirmed names have lost their requirements."""
    work = Work(expert, developer, "Clinic, billing", "Clinic", CLINIC_BILLING)
    work.hand_in(["Function name,Type,Change", "insurer,EIF,changed", "receipt,ILF,added"])
    work.decide("decisions", items=[work.item("fee")], decision="renamed", name="charge")
    for name in ("invoice", "consultation", "insurers", "refund", "tariff", "reminder"):
        work.judge(name, "confirmed")
    work.judge("bills", "merged", name="invoice", note="Their word for it.")
    work.judge("dunning letter", "merged", name="reminder")
    work.edit("refund", dets=51, refs=2)
    work.edit("reminder", kind="EIF", owner="post room")
    for name in ("Add refund", "Delete invoice", "Create reminder"):
        work.judge_transaction(name, "confirmed")
    work.upload(CLINIC_BILLING[:7])
    work.take_out_of_scope("refund")


def drop_marina(expert):
    """An untouched draft of a whole document, whose terms nobody has chosen."""
    expert.post_file("projects/from-file", "Marina.md", MARINA)


def do_work(expert, developer):
    sign_first_release(expert, developer)
    draft_second_release(expert, developer)
    draft_warehouse(expert, developer)
    sign_clinic_visits(expert, developer)
    draft_clinic_billing(expert, developer)
    drop_marina(expert)
    wait_until_idle(expert.site)
