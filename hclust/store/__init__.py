"""The history: every tree and run, in one SQLite file."""
