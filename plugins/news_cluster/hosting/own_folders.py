"""Keep the plugin out of folders that a blog had before it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..archive.lines import format_in
from ..archive.migration import FIRST_FORMAT_WITH_NOTES


def keep_out_of_own_folders(settings_file: Path, settings: Mapping[str, Any]) -> Iterator[str]:
    """notes/ is published and data/ is committed, so the owner's own must not be taken for them.

    Yields a line about each setting that it adds.
    """
    root = settings_file.parent
    site_file = root / (settings.get("NEWS_CLUSTER_DATA_PATH") or "data") / "site.jsonl"
    archive_format = format_in(site_file.read_bytes()) if site_file.exists() else 0
    folders = {}
    if archive_format < FIRST_FORMAT_WITH_NOTES:
        folders["NEWS_CLUSTER_NOTES"] = "notes"
    if not archive_format and not (root / "data/.lock").exists():  # no build has been there
        folders["NEWS_CLUSTER_DATA_PATH"] = "data"
    for setting, name in folders.items():
        if settings.get(setting) is None and (root / name).exists():
            free = name
            while (root / free).exists():
                free = f"news-{free}"
            append_settings(settings_file, [f'{setting} = "{free}"'])
            yield f"{name}/ is yours and stays private, so {setting} is {free}/"


def append_settings(settings_file: Path, lines: list[str]) -> None:
    with settings_file.open("a", encoding="utf-8") as file:
        file.write("\n".join(["", *lines, ""]))
