"""What the tests of the document view share, in Chromium and in Firefox."""

from typing import NamedTuple

from benchmarks._programs import wait_for


class Story(NamedTuple):
    locale: str
    text: str
    data: str
    action: str
    name: str
    module: str
    loose_end: str
    vague: str


# The emoji and 𠮷 are one code point each, and two UTF-16 units.
ENGLISH = Story(
    "en-GB",
    """
# 1. Parcels

| ID | Requirement | Priority |
|---|---|---|
| FR-1 | 📦 A clerk can weigh the parcel and print the waybill. | High |
| FR-2 | A clerk can record the weight, the size, etc. | Low |

# 2. Hours

Night falls early in winter.
""",
    data="waybill",
    action="print the waybill",
    name="Reprint 运单",
    module="Parcels",
    loose_end="Night falls",
    vague="etc.",
)
CHINESE = Story(
    "zh-CN",
    """
# 1. 包裹

| 编号 | 需求描述 | 优先级 |
|---|---|---|
| FR-1 | 𠮷田网点的营业员可以称重并打印运单。 | 高 |
| FR-2 | 营业员可以登记重量、体积等。 | 低 |

# 2. 时间

冬天天黑得早。
""",
    data="运单",
    action="打印运单",
    name="补打运单",
    module="包裹",
    loose_end="冬天",
    vague="等",
)
ENDS_OF_WORDS = """(passage, words) => {
    const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
    const boxes = [];
    let text = "";
    while (walker.nextNode()) {
        for (let at = 0; at < walker.currentNode.length; at++) {
            const range = new Range();
            range.setStart(walker.currentNode, at);
            range.setEnd(walker.currentNode, at + 1);
            boxes.push([...range.getClientRects()].at(-1));
        }
        text += walker.currentNode.data;
    }
    const first = boxes[text.indexOf(words)];
    const last = boxes[text.indexOf(words) + words.length - 1];
    return [[first.left + 1, first.top + 8], [last.right - 1, last.top + 8]];
}"""
# The events that an input method sends, with the key that picks its first candidate.
COMPOSE = """(field, [spelling, text]) => {
    const send = (Kind, type, more) =>
        field.dispatchEvent(new Kind(type, {bubbles: true, cancelable: true, ...more}));
    const before = field.value;
    send(CompositionEvent, "compositionstart");
    for (const key of spelling) {
        send(KeyboardEvent, "keydown", {key, isComposing: true});
        field.value += key;
        send(InputEvent, "input", {isComposing: true});
    }
    const wouldSubmit = send(KeyboardEvent, "keydown", {key: "Enter", isComposing: true});
    field.value = before + text;
    send(InputEvent, "input", {isComposing: true});
    send(CompositionEvent, "compositionend", {data: text});
    return wouldSubmit;
}"""


def import_document(lead, name, text):
    """Returns the project's path and the page's address. The draft is still to come."""
    project = f"projects/{lead.call('POST', 'projects', name='Whole', trains=False)['id']}"
    lead.upload(project, name, text.encode())
    (document,) = wait_for(lambda: lead.call("GET", f"{project}/documents")["results"])
    return project, f"{lead.server.url}/{project}/documents/{document['id']}/"


def labels_of(lead, project):
    row = lead.rows(project)[0]
    return [row["text"][start:end] for start, end in row["spans"]]


def function_named(lead, project, name):
    functions = lead.call("GET", f"{project}/functions")["results"]
    return next(each for each in functions if each["name"] == name)
