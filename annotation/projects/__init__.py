"""Applications, their projects, who works on them, and what they said and did."""
