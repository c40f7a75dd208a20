from dataclasses import replace

from django.db import models

from counting.cost import CostParameters


class PriceProfile(models.Model):
    """Named, dated prices. A count takes a copy, so changing them here changes no count."""

    name = models.CharField(max_length=100)
    date = models.DateField(help_text="Of its figures.")
    currency = models.CharField(max_length=20)
    factors = models.JSONField(help_text="Each cost factor that bears on it, by its key.")

    class Meta:
        ordering = ["-date", "name"]
        constraints = [
            models.UniqueConstraint(fields=["name", "date"], name="one_profile_per_name_and_date")
        ]

    @property
    def prices(self) -> CostParameters:
        figures = CostParameters.of(self.factors)
        return replace(figures, profile=self.name, date=str(self.date), currency=self.currency)
