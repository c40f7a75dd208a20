"""What each application has, and what its team's verbs mean."""
