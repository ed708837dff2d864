"""What the bot does for its host: the first run, backups, alerts and progress bars."""
