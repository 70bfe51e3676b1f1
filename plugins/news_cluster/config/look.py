"""What makes a site look its own."""

from dataclasses import dataclass, field
from typing import Any

from ..errors import NewsClusterError
from ..files import read_text
from . import colours


@dataclass(frozen=True)
class Look:
    subtitle: str = ""
    own_colour: str = ""
    logo: bytes = field(default=b"", repr=False)  # a PNG
    stylesheet: str = ""

    @property
    def colour(self) -> str:
        return self.own_colour or colours.STOCK

    @property
    def on_light(self) -> str:
        return colours.readable_on(colours.LIGHT_WASH, self.colour)

    @property
    def on_dark(self) -> str:
        return colours.readable_on(colours.DARK_WASH, self.colour)


def take_look(given: dict[str, Any], subtitle: str) -> Look:
    """Take its settings out of `given`."""
    for name in ("logo", "stylesheet"):
        if name in given and not given[name].is_file():
            raise NewsClusterError(f"NEWS_CLUSTER_{name.upper()}: there is no file {given[name]}.")
    logo = b""
    if "logo" in given:
        from .logo import read_logo  # only a site with a logo waits for Pillow

        logo = read_logo(given.pop("logo"))
    stylesheet = read_text(given.pop("stylesheet")) if "stylesheet" in given else ""
    return Look(subtitle, given.pop("colour", ""), logo, stylesheet)
