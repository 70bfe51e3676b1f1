"""The site's colour, and shades of it that can be read on light and on dark paper."""

import colorsys
import re
from collections.abc import Iterable

from . import values

STOCK = "#a82a17"
# The bundled theme's. Text in the site's colour also stands on the two washes.
PAPER, INK = "#fbf9f4", "#1c1a17"
LIGHT_WASH, DARK_WASH = "#f1ede2", "#23211d"
_READABLE = 4.6  # WCAG's AA asks for 4.5
_STEPS = 100
_MOST_VIVID = 0.55


def colour(value: object) -> str:
    """As #rrggbb, from any of the usual ways to write one."""
    from PIL import ImageColor

    typed = values.text(value).rstrip(";").replace(" ", "")
    is_bare = re.fullmatch(r"(?:[0-9a-fA-F]{3}){1,2}", typed)
    try:
        red, green, blue, *_ = ImageColor.getrgb(f"#{typed}" if is_bare else typed)
    except ValueError:
        red = green = blue = -1
    if not all(0 <= part <= 255 for part in (red, green, blue)):
        raise ValueError('must be a colour, such as "#0b6e4f" or "teal"')
    return as_hex((red, green, blue))


def as_hex(parts: Iterable[float]) -> str:
    """As #rrggbb, from red, green and blue of 0 to 255."""
    return "#" + "".join(f"{round(part):02x}" for part in parts)


def readable_on(background: str, wanted: str) -> str:
    """`wanted`, made just as much darker or lighter as it must be."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_parts(wanted))
    end = 0 if _luminance(background) > 0.5 else 1
    for step in range(_STEPS + 1):
        # A deep colour that is only lightened turns garish.
        vividness = min(saturation, _MOST_VIVID) if step and end else saturation
        parts = colorsys.hls_to_rgb(hue, lightness + (end - lightness) * step / _STEPS, vividness)
        shade = as_hex(part * 255 for part in parts)
        if contrast(shade, background) >= _READABLE:
            break
    return shade


def clearest_on(background: str) -> str:
    return max((PAPER, INK), key=lambda each: contrast(each, background))


def contrast(one: str, other: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(shade: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in _parts(shade)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _parts(shade: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(shade[1:])]
