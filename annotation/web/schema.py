from drf_spectacular.openapi import AutoSchema


class OpenApiSchema(AutoSchema):
    def get_operation_id(self) -> str:
        """Paths repeat their last word too often to name an operation."""
        return f"{self.method.lower()}{type(self.view).__name__}"
