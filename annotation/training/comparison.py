"""What the team's labels have bought: the live model against the starter model."""

from dataclasses import dataclass

from annotation.training.models import ModelVersion
from extraction.evaluation.scores import Score
from extraction.training.holdout import ENOUGH_ROWS


@dataclass(frozen=True)
class Comparison:
    """Both models' scores on the live version's held-out rows."""

    rows: int
    starter: Score
    live: Score

    @property
    def has_few_rows(self) -> bool:
        return self.rows < ENOUGH_ROWS

    @property
    def starter_mistakes(self) -> int:
        return self.starter.fp + self.starter.fn

    @property
    def live_mistakes(self) -> int:
        return self.live.fp + self.live.fn


def held_out_comparison(live: ModelVersion | None) -> Comparison | None:
    if not (live and live.held_out and live.starter_held_out):
        return None
    return Comparison(live.summary["held_out"]["rows"], live.starter_held_out, live.held_out)
