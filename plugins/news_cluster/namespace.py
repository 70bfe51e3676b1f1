"""Lets Pelican find news_cluster by itself: the wheel installs this in `pelican.plugins`."""

from news_cluster import THEME, register

__all__ = ["THEME", "register"]
