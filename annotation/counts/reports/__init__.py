"""The report of a count, and the audit of a claim: as pages, a Word file and a workbook."""
