"""From a reviewed list to a signed count and the application's baseline."""
