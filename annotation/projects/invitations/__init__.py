"""One-time links: to join DEX or a project, or to choose a new password."""
