"""The work that people leave in a stored installation: every kind of thing that they can say."""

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


class Work:
    """One project, as its expert and its developer act on it."""

    def __init__(self, expert, developer, name, application, lines):
        self.expert = expert
        self.developer = developer
        created = expert.call("POST", "projects", name=name, application=application, trains=False)
        self.path = f"projects/{created['id']}"
        self.post("members", username=developer.call("GET", "me")["username"], roles=["developer"])
        records = [parse_brackets(line) for line in lines]
        rows = [
            {"id": f"R-{number}", "text": record.text, "label": as_labels(record)}
            for number, record in enumerate(records, 1)
        ]
        expert.upload(self.path, rows)
        expert.site.wait_for_jobs()

    def post(self, path, **body):
        return self.expert.call("POST", f"{self.path}/{path}", **body)

    def listed(self, path):
        self.expert.site.wait_for_jobs()
        return self.expert.call("GET", f"{self.path}/{path}?limit=1000")["results"]

    def item(self, name):
        return next(item["id"] for item in self.listed("items") if item["name"] == name)

    def key(self, name):
        lines = self.listed("count/functions") + self.listed("transactions")
        keys = {line["function"]["name"].lower(): line["key"] for line in lines}
        return keys[name.lower()]

    def judge(self, item, verdict, **more):
        self.post("review/verdicts", items=[self.item(item)], verdict=verdict, **more)

    def judge_transaction(self, name, verdict, **more):
        self.post("transactions/verdicts", keys=[self.key(name)], verdict=verdict, **more)

    def edit(self, function, **fields):
        self.post("count/sizings", key=self.key(function), **fields)

    def decide(self, path, **decision):
        self.developer.call("POST", f"{self.path}/{path}", **decision)

    def hand_in(self, sheet):
        self.developer.post_file(f"{self.path}/list/sheet", "claim.csv", "\n".join(sheet))
        self.developer.call("POST", f"{self.path}/list/hand-in")


def as_labels(record):
    return [[span.start, span.end, "DF"] for span in record.spans]


def sign_first_release(expert, developer):
    work = Work(expert, developer, "Lending, first release", APPLICATION, FIRST_RELEASE)
    for item in work.listed("items"):
        work.judge(item["name"], "confirmed")
    work.edit("loan application", dets=24, refs=2)
    work.post("transactions/verdicts", all_open=True, verdict="confirmed")
    work.post("review/closure")
    draft = expert.call("GET", f"{work.path}/count")
    work.post("counts", baseline=draft["baseline"], fingerprint=draft["fingerprint"])


def draft_second_release(expert, developer):
    """An open draft on the first release's baseline."""
    work = Work(expert, developer, "Lending, second release", APPLICATION, SECOND_RELEASE)
    work.hand_in(SECOND_SHEET)
    work.decide("decisions", items=[work.item("session cache")], decision="rejected")
    accepted = work.key("Export audit opinion")
    work.decide("transactions/decisions", keys=[accepted], decision="accepted")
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


def do_work(expert, developer):
    sign_first_release(expert, developer)
    draft_second_release(expert, developer)
    draft_warehouse(expert, developer)
    expert.site.wait_for_jobs()
