"""Read the site's logo."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, ImageStat

from ..errors import NewsClusterError
from .colours import as_hex, clearest_on

_MOST_PIXELS = 30_000_000
_KEPT_SIZE = (1024, 512)


def read_logo(file: Path) -> bytes:
    """A PNG with nothing of the file but its picture, and with no transparent part."""
    try:
        with Image.open(file) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # 16 bits of grey, which would be cut off at white
                image = image.point(lambda value: value / 256)
            image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise NewsClusterError(f"NEWS_CLUSTER_LOGO: {file} has over 30 million pixels.") from None
    except (OSError, ValueError):
        raise NewsClusterError(
            f"NEWS_CLUSTER_LOGO: {file} is no PNG, JPEG or WebP picture that can be read. "
            "Mail and home screens show no SVG, so export one as PNG."
        ) from None
    if not image.getbbox():
        raise NewsClusterError(f"NEWS_CLUSTER_LOGO: {file} is transparent all over.")
    image = image.crop(image.getbbox())
    image.thumbnail(_KEPT_SIZE)
    flat, png = _on_backdrop(image), BytesIO()
    flat.info.clear()
    flat.save(png, "PNG")
    return png.getvalue()


def _on_backdrop(image: Image.Image) -> Image.Image:
    """A dark logo would vanish on a dark page, and a white one on a light page."""
    opacity, flat = image.getchannel("A"), image.convert("RGB")
    if opacity.getextrema() == (255, 255):
        return flat
    mean = as_hex(ImageStat.Stat(flat, opacity).mean)
    margin = min(image.size) // 8
    backdrop = Image.new(
        "RGB", (flat.width + 2 * margin, flat.height + 2 * margin), clearest_on(mean)
    )
    backdrop.paste(flat, (margin, margin), opacity)
    return backdrop
