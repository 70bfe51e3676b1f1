"""The podcast's cover, as directories want it: a square RGB JPEG. The only user of Pillow."""

from io import BytesIO
from pathlib import Path
from textwrap import wrap

import font_source_serif_pro
from PIL import Image, ImageDraw, ImageFont, ImageOps

from ..errors import NewsClusterError

_SIDE = 1400  # the least that Apple takes
_MOST_SIDE = 3000
_MARGIN = 120
_PAPER, _ACCENT = "#fbf9f4", "#a82a17"  # the bundled theme's
_BARS = (60, 130, 200, 110, 170, 80, 140, 50)
_FONT = font_source_serif_pro.font_files_ttf["SourceSerifProBold"]


def check_cover(file: Path | None) -> None:
    if file:
        _given(file)


def cover_image(file: Path | None, site_name: str) -> bytes:
    image = _given(file) if file else _drawn(site_name)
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


def _drawn(name: str) -> Image.Image:
    """The name, as large as it fits, under the bars of a sound wave."""
    image = Image.new("RGB", (_SIDE, _SIDE), _ACCENT)
    draw = ImageDraw.Draw(image)
    for number, height in enumerate(_BARS):
        left, middle = _MARGIN + 58 * number, _MARGIN + max(_BARS) / 2
        box = (left, middle - height / 2, left + 32, middle + height / 2)
        draw.rounded_rectangle(box, 16, _PAPER)
    for size in range(320, 30, -10):
        font = ImageFont.truetype(_FONT, size)
        text = "\n".join(wrap(name, 2 * _SIDE // size, break_long_words=False))
        _, _, width, depth = draw.multiline_textbbox((0, 0), text, font)
        if width <= _SIDE - 2 * _MARGIN and depth <= _SIDE - 3 * _MARGIN - max(_BARS):
            break
    draw.multiline_text((_MARGIN, _SIDE - _MARGIN - depth), text, _PAPER, font)
    return image
