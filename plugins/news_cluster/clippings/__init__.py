"""Clippings: follow a subject across outlets, on the site and by e-mail."""
