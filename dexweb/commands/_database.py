"""What the commands that open the database have in common."""

from dexweb.cli import start_django
from extraction.messages import InputError


def open_database() -> None:
    start_django()
    from django.db import DatabaseError, connection

    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise InputError(f"The database cannot be opened: {error}") from error
