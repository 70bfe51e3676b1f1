"""All that depends on a language. Each has a folder here."""
