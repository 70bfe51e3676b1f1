"""Draw the site's icon, and its logo at the size that pages and mail show."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from ..config.colours import clearest_on
from ..config.look import Look

_LOGO_SIZE = (480, 96)  # twice what is shown
# A phone may cut an icon down to a circle of four fifths of its side.
_SAFE_DIAGONAL = 0.8
_LINES = ((11, 14), (16, 10), (21, 7))  # of the stock icon: each one's middle and length, in 32nds


def icon(look: Look, side: int, is_maskable: bool = False) -> bytes:
    return _png(_of_logo(look, side, is_maskable) if look.logo else _stock(look, side))


def small_logo(look: Look) -> bytes:
    logo = logo_of(look)
    logo.thumbnail(_LOGO_SIZE)
    return _png(logo)


def logo_of(look: Look) -> Image.Image:
    return Image.open(BytesIO(look.logo))


def _of_logo(look: Look, side: int, is_maskable: bool) -> Image.Image:
    """The colour of the logo's corner fills the rest of the square."""
    logo = logo_of(look)
    diagonal = (logo.width**2 + logo.height**2) ** 0.5
    room = round(side * _SAFE_DIAGONAL * max(logo.size) / diagonal) if is_maskable else side
    image = Image.new("RGB", (side, side), logo.getpixel((0, 0)))
    fitted = ImageOps.contain(logo, (room, room))
    image.paste(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2))
    return image


def _stock(look: Look, side: int) -> Image.Image:
    image, unit = Image.new("RGB", (side, side), look.colour), side / 32
    for middle, length in _LINES:
        box = (9 * unit, (middle - 1.25) * unit, (9 + length) * unit, (middle + 1.25) * unit)
        ImageDraw.Draw(image).rectangle(box, clearest_on(look.colour))
    return image


def _png(image: Image.Image) -> bytes:
    png = BytesIO()
    image.save(png, "PNG", optimize=True)
    return png.getvalue()
