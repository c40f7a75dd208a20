"""What experts' verdicts on earlier drafts teach the next one."""
