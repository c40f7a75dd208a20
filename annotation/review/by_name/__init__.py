"""The routes that review files through their names, which the API calls items."""
