"""Decide which items report one event: a similarity, a linkage and a threshold."""
