"""Commands of Django that DEX adds to."""
