"""What those who run the server need: its state, its audit log, backups and upgrades."""
