"""Django finds an app's models through this module; each room keeps its own."""

import annotation.accounts.events
import annotation.accounts.models
import annotation.counts.baselines.models
import annotation.counts.models
import annotation.counts.prices.models
import annotation.counts.questions.models
import annotation.documents.labels.models
import annotation.documents.models
import annotation.jobs.models
import annotation.labelling.models
import annotation.projects.comments.models
import annotation.projects.models
import annotation.review.functions.models
import annotation.review.models
import annotation.scores.models
import annotation.training.models  # noqa: F401
from annotation.accounts.models import User  # noqa: F401
