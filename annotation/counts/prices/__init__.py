"""The price profiles that lead experts keep, and from which a count takes its prices."""
