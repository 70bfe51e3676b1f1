"""A Pelican plugin that groups feed items into stories and publishes a daily digest."""

from .resources import THEME

__all__ = ["THEME", "register"]
__version__ = "0.3.0"


def register() -> None:
    # Pelican imports every installed plugin, enabled or not, so the real import waits until now.
    from .plugin.hooks import connect

    connect()
