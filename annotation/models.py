"""Django finds an app's models through this module; each capability keeps its own."""

import annotation.accounts.models
import annotation.baselines.models
import annotation.comments.models
import annotation.counts.models
import annotation.history.models
import annotation.items.models
import annotation.jobs.models
import annotation.labelling.models
import annotation.labels.models
import annotation.projects.models
import annotation.reports.models
import annotation.requirements.models
import annotation.review.models
import annotation.training.models  # noqa: F401
from annotation.accounts.models import User  # noqa: F401
