"""SQLite storage: the only place with SQL. It knows rows and entries, and nothing of magic."""
