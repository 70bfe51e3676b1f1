"""The podcast's settings: its voices, pronunciations and cover."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..errors import NewsClusterError
from ..files import read_text
from ..languages.detection import base_of
from ..languages.folders import in_every_language
from ..languages.word_lists import of_language
from . import values

PRONUNCIATIONS = "pronunciations.txt"
VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<name>\w+)-(?P<quality>\w+)")
Voice = str | Path  # a name in Piper's collection, or a model's file
_EXTRA = (
    *("font_source_serif_pro", "huggingface_hub", "mutagen", "onnxruntime", "piper"),
    *("pyloudnorm", "soundfile", "unicode_rbnf"),
)
_MOST_PRONUNCIATIONS = 2000


@dataclass(frozen=True)
class Podcast:
    language: str
    voices: tuple[Voice, ...]  # one or two
    pronunciations: Mapping[str, str]
    cover: Path | None = None
    email: str = ""


def take_podcast(given: dict[str, Any], root: Path, lang: str) -> Podcast | None:
    """Take the podcast's settings out of `given`."""
    voices = given.pop("podcast_voices", ())
    cover, email = given.pop("podcast_cover", None), given.pop("podcast_email", "")
    if not given.pop("podcast", False):
        return None
    language = base_of(lang)
    if not default_voices(language):
        raise NewsClusterError(
            f"NEWS_CLUSTER_PODCAST: it speaks {_spoken_languages()}, and DEFAULT_LANG is {lang!r}."
        )
    if cover and not cover.is_file():
        raise NewsClusterError(f"NEWS_CLUSTER_PODCAST_COVER: there is no file {cover}.")
    chosen = tuple(voice for entry in voices for voice in _voices_at(entry, root))
    if len(chosen) > 2:
        raise NewsClusterError(f"NEWS_CLUSTER_PODCAST_VOICES has {len(chosen)} voices. Name two.")
    own = root / PRONUNCIATIONS
    pronunciations = read_pronunciations(own) if own.exists() else {}
    voices = chosen or default_voices(language)
    return Podcast(language, voices, pronunciations, cover, email)


def default_voices(language: str) -> tuple[str, ...]:
    """There are none for a language that the podcast does not speak."""
    return tuple(of_language(language, "speech.toml").words("voices"))


def _spoken_languages() -> str:
    from babel import Locale
    from babel.lists import format_list

    tags = [path.parent.name for path in in_every_language("speech.toml")]
    names = [Locale("en").languages.get(tag, tag) for tag in tags if default_voices(tag)]
    return format_list(names, locale="en")


def require_podcast_extra() -> None:
    if not all(map(find_spec, _EXTRA)):
        raise NewsClusterError(
            'NEWS_CLUSTER_PODCAST needs the "podcast" extra. Run `news-cluster install`, or in the '
            "news_cluster folder: pip install -r requirements-podcast.txt"
        )


def voice_entries(value: object) -> tuple[str, ...]:
    entries = value if isinstance(value, list | tuple) else [value]
    return values.texts([str(each) if isinstance(each, Path) else each for each in entries])


def email_address(value: object) -> str:
    address = values.text(value)
    if address and not re.fullmatch(r"[^@\s<>,]+@[^@\s<>,]+\.\w+", address):
        raise ValueError("must be one address, such as editor@example.com")
    return address


def _voices_at(entry: str, root: Path) -> list[Voice]:
    path = root / Path(entry).expanduser()
    files: list[Voice] = [*sorted(path.rglob("*.onnx"))] if path.is_dir() else []
    if files:
        return files
    if path.is_file():
        return [path]
    if VOICE_NAME.fullmatch(entry):
        return [entry]
    raise NewsClusterError(
        f"NEWS_CLUSTER_PODCAST_VOICES: {entry!r} is no voice. Give a name such as "
        "en_US-john-medium, an .onnx file, or a folder that holds one."
    )


def read_pronunciations(path: Path) -> dict[str, str]:
    """Each line is `written = said`. Quotation marks around either are left out."""
    pronunciations = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        entry = re.sub(r"(?:^|\s)#.*", "", line).strip()
        if not entry:
            continue
        written, _, said = (values.text(part).strip("\"'“”‘’") for part in entry.partition("="))
        if not re.search(r"\w", written) or not re.search(r"\w", said):
            raise NewsClusterError(
                f"{path}, line {number}: write the word, an equals sign and how it sounds, "
                "as in: Nginx = engine X"
            )
        pronunciations[written] = said
        if len(pronunciations) > _MOST_PRONUNCIATIONS:
            raise NewsClusterError(f"{path}: it may have {_MOST_PRONUNCIATIONS:,} entries.")
    return pronunciations
