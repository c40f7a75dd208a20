"""Background work. The Job row is the truth; the broker only says when to look at it."""
