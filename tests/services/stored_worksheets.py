"""Compares what a release before 0.3 showed of its worksheets with the functions that they became.

The upgrade may differ from them only as the changelog says.
"""

from extraction.text import data_stem

SIZES = ("kind", "change", "reuse", "dets", "refs")
WORKSHEET_KINDS = ("projects", "drafts", "authors", "baselines", "draft_rows", "scores")


def assert_worksheets_hold(found, noted, functions_of):
    """`functions_of` gives all the stored functions of the project of a name."""
    for name, functions in noted.get("baselines", {}).items():
        assert with_any_order(found["baselines"][name]) == with_any_order(functions)
    for name, project in noted["projects"].items():
        assert found["projects"][name]["requirements"] == project["requirements"]
        if "drafts" not in noted:
            assert found["projects"][name]["items"] == project["items"]
    for name, rows in noted.get("draft_rows", {}).items():
        assert sorted(found["draft_rows"][name]) == sorted(rows)
    for name, before in noted.get("drafts", {}).items():
        after = found["drafts"][name]
        assert (after["terms"], after["signed"]) == (before["terms"], before["signed"])
        assert lines(after["functions"]) == lines(before["functions"])
        assert_names_hold(after["names"], before["names"])
        assert_transactions_hold(functions_of(name), before["transactions"])
    for name, _obstacle in noted.get("as_signed", ()):
        assert found["scores"][name] == noted["scores"][name]
    for name, authors in noted.get("authors", {}).items():
        after = {pk: rest for pk, *rest in found["authors"][name]}
        for pk, *said in authors:
            assert all(old == new for old, new in zip(said, after[pk], strict=True) if old)


def with_any_order(functions):
    return [(name, kind, sorted(aliases), dets) for name, kind, aliases, dets in functions]


def words_and_size(function):
    """The API gave experts the baseline's words for a function that the baseline has."""
    words = (function["name"], function["owner"]) if function["change"] == "added" else ()
    return str([words, *(function[column] for column in SIZES)])


def lines(counted):
    found = []
    for function, decision, verdict, requirements in counted:
        # A file's decision was only among the names.
        is_file = function["kind"] in ("ILF", "EIF")
        said = (verdict, "" if is_file else decision)
        found.append((words_and_size(function), *said, requirements))
    return sorted(found)


def assert_transactions_hold(functions, transactions):
    """Those that were not counted are there too."""
    stored = [(words_and_size(each), each["decision"], each["verdict"]) for each in functions]
    for function, decision, verdict in transactions:
        stored.remove((words_and_size(function), decision, verdict))


def assert_names_hold(after, before):
    by_id = {name[0]: name for name in after}
    for pk, text, decision, verdict, reason, note, target in before:
        _pk, *said, new_target = by_id[pk]
        if said[2] == "merged" and verdict in ("", "confirmed"):
            # Two spellings were counted as one file, and are one file.
            assert data_stem(by_id[new_target][1]) == data_stem(text)
            verdict = "merged"
        else:
            assert new_target == (target and (by_id[target][-1] or target))
        assert said == [text, decision, verdict, reason, note]
