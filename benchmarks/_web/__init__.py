"""The two servers that `web` compares, each driven as its own pages drive it."""
