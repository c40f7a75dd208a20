import json
from typing import Any

from django.db import models


class OrderedJSONField(models.JSONField):
    """Keeps the order of an object's keys, which PostgreSQL's jsonb does not.

    It cannot be searched by key.
    """

    def get_internal_type(self) -> str:
        return "TextField"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value)
