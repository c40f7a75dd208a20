"""The Review page, and the developers' suggestions."""
