"""The thin layer that speaks to Pelican."""
