"""The podcast's cover, as directories want it: a square RGB JPEG."""

from io import BytesIO
from pathlib import Path
from textwrap import wrap

import font_source_serif_pro
from PIL import Image, ImageDraw, ImageFont, ImageOps

from ..config.colours import clearest_on, readable_on
from ..config.look import Look
from ..errors import NewsClusterError
from ..site.icons import logo_of

_SIDE = 1400  # the least that Apple takes
_MOST_SIDE = 3000
_MARGIN, _LOGO_HEIGHT = 120, 280
_BARS = (60, 130, 200, 110, 170, 80, 140, 50)
_FONT = font_source_serif_pro.font_files_ttf["SourceSerifProBold"]


def check_cover(file: Path | None) -> None:
    if file:
        _given(file)


def cover_image(file: Path | None, site_name: str, look: Look) -> bytes:
    image = _given(file) if file else _drawn(site_name, look)
    jpeg = BytesIO()
    image.save(jpeg, "JPEG", quality=85, dpi=(72, 72))
    return jpeg.getvalue()


def _given(file: Path) -> Image.Image:
    try:
        with Image.open(file) as opened:
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, Image.DecompressionBombError):
        raise NewsClusterError(
            f"NEWS_CLUSTER_PODCAST_COVER: {file} is no JPEG or PNG picture that can be read."
        ) from None
    if image.width != image.height or image.width < _SIDE:
        raise NewsClusterError(
            f"NEWS_CLUSTER_PODCAST_COVER: {file} is {image.width} by {image.height} pixels. "
            f"Podcast directories want a square of at least {_SIDE}."
        )
    image.thumbnail((_MOST_SIDE, _MOST_SIDE))
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _drawn(name: str, look: Look) -> Image.Image:
    """The name, as large as it fits, under the logo or the bars of a sound wave."""
    ink = clearest_on(look.colour)
    image = Image.new("RGB", (_SIDE, _SIDE), readable_on(ink, look.colour))
    draw, top = ImageDraw.Draw(image), 2 * _MARGIN + _LOGO_HEIGHT
    if look.logo:
        logo = ImageOps.contain(logo_of(look), (_SIDE - 2 * _MARGIN, _LOGO_HEIGHT))
        image.paste(logo, (_MARGIN, _MARGIN))
    else:
        for number, height in enumerate(_BARS):
            left, middle = _MARGIN + 58 * number, _MARGIN + max(_BARS) / 2
            box = (left, middle - height / 2, left + 32, middle + height / 2)
            draw.rounded_rectangle(box, 16, ink)
    bottom = _SIDE - _MARGIN
    if look.subtitle:
        bottom = _write(draw, look.subtitle, ink, 80, bottom - 200, bottom) - _MARGIN // 3
    _write(draw, name, ink, 320, top, bottom)
    return image


def _write(
    draw: ImageDraw.ImageDraw, words: str, ink: str, largest: int, top: int, bottom: int
) -> int:
    """As large as fits between the two heights, down at the lower. Returns where it begins."""
    for size in range(largest, 30, -10):
        font = ImageFont.truetype(_FONT, size)
        text = "\n".join(wrap(words, 2 * _SIDE // size, break_long_words=False))
        _, _, width, depth = draw.multiline_textbbox((0, 0), text, font)
        if width <= _SIDE - 2 * _MARGIN and depth <= bottom - top:
            break
    draw.multiline_text((_MARGIN, bottom - depth), text, ink, font)
    return round(bottom - depth)
