"""Short-cuts for importing whole documents and marking their scope."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.annotation.cast import work

SPECIFICATION = """
# 1. Revision history

| Version | Date | Author |
|---|---|---|
| 1.0 | 2024-03-01 | The analyst |

# 2. Loans

A clerk can create a loan application.

A clerk can view the loan application.

# 3. Archive

## 3.1 Storing

An archivist can add a storage box.

An archivist can delete the loan application.

## 3.2 Finding

An archivist can search the crate by label.

An archivist can view the temporary cache.
"""
MARKED = [
    "A clerk can create a [loan application].",
    "A clerk can view the [loan application].",
    "An archivist can add a [storage box].",
    "An archivist can delete the [loan application].",
    "An archivist can search the [crate] by label.",
    "An archivist can view the [temporary cache].",
]


def import_text(api, text, name="spec.md", **fields):
    file = SimpleUploadedFile(name, text.encode())
    upload = api.ok("post", "imports", file=file, at_once=True, **fields)
    work()
    upload = api.ok("get", f"imports/{upload['id']}")
    assert upload["state"] == "done", upload["job"]
    return upload


def listed(api, what):
    (document,) = api.ok("get", "documents")
    return api.ok("get", f"documents/{document['id']}/{what}", limit=1000)


def section(api, title):
    return {
        "section": next(each["id"] for each in listed(api, "outline") if title in each["title"])
    }


def passage(api, words):
    return {
        "passage": next(each["id"] for each in listed(api, "passages") if words in each["text"])
    }


def scope_path(api):
    return f"documents/{api.project.documents.get().pk}/scope"


def mark(api, scope, target):
    answer = api.ok("post", scope_path(api), scope=scope, **target)
    work()
    return answer


def texts_in_scope(api):
    return [row["text"] for row in api.ok("get", "requirements")]
