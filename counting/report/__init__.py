"""The report of a count, for a client or an auditor: one outline for the page and the Word file."""
