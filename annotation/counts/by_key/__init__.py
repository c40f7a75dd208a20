"""The routes that name a function by a `key`, which is its id as a string."""
