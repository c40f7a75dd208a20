import inspect

from drf_spectacular.openapi import AutoSchema


class OpenApiSchema(AutoSchema):
    def get_operation_id(self) -> str:
        """Paths repeat their last word too often to name an operation."""
        return f"{self.method.lower()}{type(self.view).__name__}"

    def get_description(self) -> str:
        """Gives the handler's docstring, or else its view's. A base class's describes no route."""
        handler = getattr(self.view, self.method.lower())
        return inspect.cleandoc(handler.__doc__ or type(self.view).__doc__ or "")
