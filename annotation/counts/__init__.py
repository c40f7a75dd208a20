"""From a reviewed list to a signed count, and what each application has."""
