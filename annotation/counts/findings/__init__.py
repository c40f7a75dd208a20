"""The automatic check of a count and of the developers' lists."""

from annotation.counts.findings.checking import findings_of

__all__ = ["findings_of"]
