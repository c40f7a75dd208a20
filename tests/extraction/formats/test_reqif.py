import io
import zipfile

import pytest

from extraction.messages import InputError


def item(key, **values):
    cells = "".join(
        f"<ATTRIBUTE-VALUE-XHTML><DEFINITION><REF>{name}</REF></DEFINITION><THE-VALUE><x:div>{value}</x:div></THE-VALUE>"
        "</ATTRIBUTE-VALUE-XHTML>"
        for name, value in values.items()
    )
    return f'<SPEC-OBJECT IDENTIFIER="{key}"><VALUES>{cells}</VALUES></SPEC-OBJECT>'


def node(key, *children):
    target = f"<OBJECT><SPEC-OBJECT-REF>{key}</SPEC-OBJECT-REF></OBJECT>"
    return f"<SPEC-HIERARCHY>{target}<CHILDREN>{''.join(children)}</CHILDREN></SPEC-HIERARCHY>"


NAMES = {
    "id": "ReqIF.ForeignID",
    "text": "ReqIF.Text",
    "chapter": "ReqIF.ChapterName",
    "kind": "Type",
}
REQIF = (
    '<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:x="http://www.w3.org/1999/xhtml">'
    + "".join(
        f'<ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="{key}" LONG-NAME="{name}"/>'
        for key, name in NAMES.items()
    )
    + item("b", id="R-2", text="Print <x:del>bills</x:del> orders:<x:ul><x:li>daily</x:li></x:ul>")
    + item("a", id="R-1", text="Save the <x:b>order</x:b>.", kind="Requirement")
    + item("note", text="For context.", kind="Information")
    + item("head", chapter="Sales")
    + item("loose", text="Archive orders.")
    + f"<SPECIFICATION><CHILDREN>{node('head', node('a'), node('note'), node('b'))}"
    + "</CHILDREN></SPECIFICATION></REQ-IF>"
)


def test_objects_come_in_document_order(read):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.reqif", REQIF)
    for name, content in [("a.reqif", REQIF), ("a.xml", REQIF), ("a.reqifz", packed.getvalue())]:
        assert [
            (record.id, record.text, record.module) for record in read(name, content).records
        ] == [
            ("R-1", "Save the order.", "Sales"),
            ("R-2", "Print orders:\ndaily", "Sales"),
            ("loose", "Archive orders.", ""),
        ]


def test_remarks_can_be_included(read):
    assert "For context." in read("a.reqif", REQIF, include=("Sales [Information]",)).texts


def test_xml_never_reaches_outside_its_file(read, save):
    outside = save("outside.txt", "private").as_uri()
    content = f'<!DOCTYPE REQ-IF [<!ENTITY e SYSTEM "{outside}">]>' + REQIF.replace(
        "Archive", "&e;"
    )
    with pytest.raises(InputError, match="defines entities"):
        read("a.reqif", content)


def test_where_no_attribute_is_called_a_text_the_wordiest_is(read):
    objects = item("a", k1="R-1-with-a-long-key-in-it", k2="Store each order") + item(
        "b", k1="R-2", k2="List the orders"
    )
    content = f'<REQ-IF xmlns:x="http://www.w3.org/1999/xhtml">{objects}</REQ-IF>'
    assert read("a.reqif", content).texts == ["Store each order", "List the orders"]
