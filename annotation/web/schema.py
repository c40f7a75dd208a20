import inspect

from drf_spectacular.openapi import AutoSchema


class OpenApiSchema(AutoSchema):
    def get_operation_id(self) -> str:
        """Names an operation for its view, since paths repeat their last word too often.

        Generated clients use these names, so a view that is renamed keeps its `operation_name`.
        """
        name = getattr(self.view, "operation_name", type(self.view).__name__)
        return f"{self.method.lower()}{name}"

    def get_description(self) -> str:  # type: ignore[override]  # As in drf-spectacular.
        """Gives the handler's docstring, or else its view's. A base class's describes no route."""
        handler = getattr(self.view, self.method.lower())
        return inspect.cleandoc(handler.__doc__ or type(self.view).__doc__ or "")
