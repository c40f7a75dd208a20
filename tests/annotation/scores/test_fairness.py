from annotation.batches import prepare_insert
from annotation.labelling.suggested import fair_suggestions_of, suggestions_of
from annotation.scores.scoring import Scoring
from tests.annotation.cast import (
    import_rows,
    import_suggested,
    item_ids,
    new_version,
    save,
    suggest,
    verdict,
    work,
)
from tests.annotation.counts.story import specified


def tallies(project):
    return {
        f"{side} {basis}": each.score for (side, basis), each in Scoring(project).tallies.items()
    }


def test_an_unlabelled_mention_of_a_confirmed_df_is_a_miss(expert, developer, project):
    """Nobody has looked at the second row; the name that it holds is confirmed."""
    import_suggested(project, "A clerk can create a [loan].", "A clerk can delete a loan.")
    verdict(expert, "loan", "confirmed")
    assert tallies(project)["model rows"].fn == 1


def test_a_listed_name_hits_where_its_alias_stands(expert, developer, project):
    """A whole-project list names the DF of both rows."""
    import_suggested(project, "A clerk can create a [bill].", "A clerk can delete a [invoice].")
    developer.ok("post", "list", text="invoice")
    developer.ok("post", "list/hand-in")
    verdict(expert, "bill", "merged", name="invoice")
    assert tallies(project)["alone rows"].fn == 0


def test_scores_and_count_agree_on_what_is_one_df(expert, developer, project):
    specified(project, "A clerk can create a [document].", "A clerk can view documents.")
    developer.ok("post", "list", text="documents")
    developer.ok("post", "list/hand-in")
    expert.ok(
        "post",
        "review/verdicts",
        items=item_ids(project, "document", "documents"),
        verdict="confirmed",
    )
    assert project.functions.files().counted().count() == 1
    assert tallies(project)["alone distinct"].fn == 0


def test_a_boundary_fixed_on_the_workbench_is_a_near_miss(expert, project):
    (row,) = import_suggested(project, "A clerk can create a merchant [loan].")
    save(expert, row, "A clerk can create a [merchant loan].")
    work()
    verdict(expert, "merchant loan", "confirmed")
    assert Scoring(project).tallies["model", "distinct"].near == 1


def test_a_new_version_keeps_the_models_past_mistakes(cast, expert, project):
    (row,) = import_rows(project, {"id": "R1", "text": "A clerk opens the page of a loan."})
    suggest(project, "A clerk opens the [page] of a loan.")
    save(expert, row, "A clerk opens the page of a [loan].")
    work()
    verdict(expert, "loan", "confirmed")
    before = tallies(project)
    new_version(cast, {"id": "R1", "text": "A clerk opens the page of a loan!"})
    suggest(project, "A clerk opens the page of a [loan]!")
    save(expert, project.requirements.current().get(), "A clerk opens the page of a [loan]!")
    assert tallies(project) == before


def test_a_row_labelled_while_its_suggestions_are_prepared_keeps_its_fair_ones(
    expert, project, monkeypatch
):
    (row,) = import_suggested(project, "[Clerks] add a memo.")

    def label_meanwhile(suggestions):
        monkeypatch.setattr("annotation.training.suggesting.prepare_insert", prepare_insert)
        save(expert, row, "Clerks add a [memo].")
        return prepare_insert(suggestions)

    monkeypatch.setattr("annotation.training.suggesting.prepare_insert", label_meanwhile)
    suggest(project, "Clerks add a [memo].", drafts=False)
    row = project.requirements.get()
    assert [found.span.of(row.text) for found in fair_suggestions_of(row)] == ["Clerks"]
    assert [found.span.of(row.text) for found in suggestions_of(row)] == ["memo"]
