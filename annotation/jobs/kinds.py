"""Every kind of job, and the function that does it."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

# Training has a queue of its own, so that it cannot keep imports and suggestions waiting.
QUICK = "quick"
TRAINING = "training"
QUEUES = (QUICK, TRAINING)
# A worker that has had no job for this long makes way for a fresh, small one.
REST_SECONDS = 120


class JobKind(NamedTuple):
    title: str | Promise
    handler: str
    queue: str = QUICK


# These bring a project's data in line with a change that has been made. One that fails is tried
# again, and the review can be neither closed nor signed until all have ended.
FOLLOWING_KINDS = (
    "gather",
    "discard",
    "scope",
    "everywhere",
    "undo-everywhere",
    "hand-in",
    "search",
    "link",
    "close",
    "reopen",
)
UNCANCELLABLE_KINDS = (*FOLLOWING_KINDS, "purge", "tidy")

KINDS = {
    "preview": JobKind(_("Reading the file"), "annotation.documents.imports.preview.preview"),
    "import": JobKind(
        _("Importing requirements"), "annotation.documents.imports.loading.import_file"
    ),
    "gather": JobKind(
        _("Listing the imported labels"), "annotation.documents.imports.loading.gather"
    ),
    "discard": JobKind(_("Undoing an import"), "annotation.documents.imports.loading.discard"),
    "scope": JobKind(_("Applying the scope"), "annotation.documents.imports.loading.follow_scope"),
    "everywhere": JobKind(
        _("Changing every occurrence"), "annotation.labelling.occurrences.change"
    ),
    "undo-everywhere": JobKind(_("Undoing a change"), "annotation.labelling.occurrences.undo"),
    "hand-in": JobKind(_("Handing in a list"), "annotation.review.lists.take_in"),
    "search": JobKind(_("Looking for names in the text"), "annotation.review.searching.search"),
    "link": JobKind(
        _("Comparing with the baseline"), "annotation.counts.baselines.linking.link_again"
    ),
    "close": JobKind(_("Closing the review"), "annotation.review.closing.close"),
    "reopen": JobKind(_("Reopening the review"), "annotation.review.closing.reopen"),
    "suggest": JobKind(
        _("Finding data functions"), "annotation.training.suggesting.refresh_suggestions"
    ),
    "retrain": JobKind(_("Retraining"), "annotation.training.retraining.retrain", TRAINING),
    "score": JobKind(_("Working out scores"), "annotation.scores.figures.score_review", TRAINING),
    "draft": JobKind(
        _("Drafting the count"), "annotation.counts.draft_job.draft_project", TRAINING
    ),
    "compare": JobKind(
        _("Comparing the draft with the starter's"),
        "annotation.scores.starter.compare_with_starter",
        TRAINING,
    ),
    "purge": JobKind(_("Purging a project"), "annotation.administration.purging.purge", TRAINING),
    "tidy": JobKind(_("Removing expired data"), "annotation.administration.tidying.tidy", TRAINING),
    "demo": JobKind(_("Setting up the demo"), "annotation.administration.demo.services.build_demo"),
}
