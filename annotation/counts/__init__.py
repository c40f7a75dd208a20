"""From a reviewed list to a signed count."""
