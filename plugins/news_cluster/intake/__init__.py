"""Intake: which item each entry of a feed is, and which entries are news."""
