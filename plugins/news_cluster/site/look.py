"""The files that carry the site's own colour, logo and styles."""

from collections.abc import Iterator
from functools import partial

from ..config.look import Look
from ..hashing import code_version, hash_of_data
from ..text import fingerprint
from ..views import paths
from .output import Output

_ICONS = {
    paths.ICON: (192, False),
    paths.LARGE_ICON: (512, False),
    paths.MASKABLE_ICON: (512, True),
}


def look_outputs(look: Look, with_icons: bool) -> Iterator[Output]:
    """Another theme has icons of its own."""
    version = fingerprint(code_version(), hash_of_data(look))
    pictures = list(_ICONS) if with_icons else []
    if look.logo:
        pictures.append(paths.LOGO)
    for path in pictures:
        yield Output(path, partial(_picture, look, path), version)
    if look.own_colour:
        yield Output(paths.COLOUR_STYLES, partial(_colour_styles, look))
    if look.stylesheet:
        yield Output(paths.OWN_STYLES, lambda: look.stylesheet)


def _picture(look: Look, path: str) -> bytes:
    from .icons import icon, small_logo  # most builds draw nothing, and do without Pillow

    return icon(look, *_ICONS[path]) if path in _ICONS else small_logo(look)


def _colour_styles(look: Look) -> str:
    return (
        f":root {{ --accent: {look.on_light}; }}\n"
        f"@media (prefers-color-scheme: dark) {{ :root {{ --accent: {look.on_dark}; }} }}\n"
    )
