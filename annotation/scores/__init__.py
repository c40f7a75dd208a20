"""What managers read: precision and recall, sizes, and the glossary."""
