"""What managers read: precision and recall against the experts' verdicts, and the glossary."""
