"""Documents and their requirements: importing, versions, search and export."""
