"""Measure grouping methods against labelled days."""
