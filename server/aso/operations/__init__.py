"""Running an installation: the server, its chores, backups and checks."""
