"""One module for each `dex` command; each defines `command`."""
