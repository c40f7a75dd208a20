"""Stands in for the draft's models, so that a test does not hang on what real ones find."""

import re
from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch

from annotation.documents.models import StoredPassage
from annotation.documents.passages.store import stored_documents
from annotation.labelling.suggested import suggestions_of
from counting.draft.rows import Draft, DraftRow, FileUse, QuotedText
from counting.functions import Kind
from extraction.text import data_stem

VERBS = {
    **dict.fromkeys(["create", "add", "update", "edit", "delete", "approve", "cancel"], Kind.EI),
    **dict.fromkeys(["新增", "修改", "删除", "审批"], Kind.EI),
    **dict.fromkeys(["view", "search", "查询", "查看"], Kind.EQ),
    **dict.fromkeys(["print", "统计"], Kind.EO),
}
OWNER = re.compile(r"from the (\w+ system)|从(\w+系统)")


@contextmanager
def drafting_with(make_rows):
    """While this lasts, the draft job takes its functions and its perhaps from `make_rows`."""

    def draft_count(documents, model, *, rules, **options):
        functions, perhaps = make_rows(documents)
        return Draft(rules, tuple(functions), tuple(perhaps), (0.5, 1.5))

    with (
        patch("annotation.counts.draft_job.draft_count", draft_count),
        patch("annotation.counts.draft_job.live_model"),
    ):
        yield


def passages_of(project):
    """Each passage, with the id of its requirement."""
    row_ids = dict(StoredPassage.objects.values_list("pk", "requirement"))
    found = []
    for stored in stored_documents(project):
        found += zip(stored.passages, map(row_ids.get, stored.passage_ids), strict=True)
    return found


def spans_in(passage, row):
    """A finished requirement's labels, or else its suggestions."""
    if not (passage.in_scope and passage.record):
        return []
    if passage.record.spans is not None:
        return passage.record.spans
    return [each.span for each in suggestions_of(row)]


def rows_from_spans(project, documents):
    """A file for each name that is labelled or suggested, and a transaction for each verb on it."""
    passages = [passage for own in documents for passage in own]
    rows = project.requirements.select_related("suggestions").in_bulk()
    row_ids = [row_id for _passage, row_id in passages_of(project)]

    names, evidence, owners, transactions = defaultdict(dict), defaultdict(list), {}, {}
    for at, (passage, row_id) in enumerate(zip(passages, row_ids, strict=True)):
        after = 0
        for span in spans_in(passage, rows.get(row_id)):
            stem = data_stem(span.of(passage.text))
            names[stem][span.of(passage.text)] = None
            file = next(iter(names[stem]))
            cited = QuotedText(passage.text, at)
            evidence[stem].append(cited)
            if owner := OWNER.search(passage.text):
                owners[stem] = owner[1] or owner[2]
            before = passage.text[after : span.start].lower()
            after = span.end
            for verb, kind in VERBS.items():
                if re.search(rf"(?<![a-z]){verb}s?(?![a-z])", before):
                    name = f"{verb.title()} {file}" if verb.isascii() else verb + file
                    uses = (FileUse(file, kind is Kind.EI),)
                    transactions.setdefault(
                        name, DraftRow(name, kind, 0.7, (), (cited,), uses=uses)
                    )

    files = [
        DraftRow(
            next(iter(spellings)),
            Kind.EIF if stem in owners else Kind.ILF,
            0.8,
            evidence=tuple(dict.fromkeys(evidence[stem]))[:5],
            names=tuple(spellings),
            owner=owners.get(stem, ""),
        )
        for stem, spellings in names.items()
    ]
    return [*files, *transactions.values()], []


def row(project, kind, name, *, at=0, aliases=(), uses=(), confidence=0.8, **more):
    """One row of a draft, resting on the passage `at`. It writes those `uses` that end in "!"."""
    kind = Kind(kind)
    return DraftRow(
        name,
        kind,
        confidence,
        evidence=(QuotedText(passages_of(project)[at][0].text, at),),
        names=(name, *aliases) if kind.is_data else (),
        uses=tuple(FileUse(each.rstrip("!"), each.endswith("!")) for each in uses),
        **more,
    )
