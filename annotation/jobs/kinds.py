"""Every kind of job, and the function that does it."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

# Training has a queue of its own, so that it cannot keep imports and suggestions waiting.
QUICK, TRAINING = QUEUES = ("quick", "training")
# A worker that has had no job for this long makes way for a fresh, small one.
REST_SECONDS = 120


class Kind(NamedTuple):
    title: str | Promise
    handler: str
    queue: str = QUICK


# These bring stored data in line with a change that has been made, so they cannot be cancelled.
FOLLOWING_KINDS = ("gather", "discard", "scope")

KINDS = {
    "preview": Kind(_("Reading the file"), "annotation.documents.imports.preview.preview"),
    "import": Kind(_("Importing requirements"), "annotation.documents.imports.loading.load"),
    "gather": Kind(_("Listing the imported labels"), "annotation.documents.imports.loading.gather"),
    "discard": Kind(_("Undoing an import"), "annotation.documents.imports.loading.discard"),
    "scope": Kind(_("Applying the scope"), "annotation.documents.imports.loading.follow_scope"),
    "suggest": Kind(_("Finding data functions"), "annotation.training.suggesting.suggest"),
    "usage": Kind(_("Finding transactions"), "annotation.counts.usage.read_project"),
    "retrain": Kind(_("Retraining"), "annotation.training.retraining.retrain", TRAINING),
    "score": Kind(_("Working out scores"), "annotation.scores.figures.score", TRAINING),
    "purge": Kind(_("Purging a project"), "annotation.administration.purging.purge", TRAINING),
    "tidy": Kind(_("Removing expired data"), "annotation.administration.tidying.tidy", TRAINING),
    "demo": Kind(_("Setting up the demo"), "annotation.administration.demo.services.build_demo"),
}
