"""The first stage of a build: every write to the archive."""
