"""From suggestions and developers' lists to the experts' verdicts."""
