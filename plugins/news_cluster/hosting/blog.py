"""Give an existing Pelican site what it needs, without replacing anything it has."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..files import read_text
from .blog_files import (
    REQUIREMENTS,
    WORKFLOW_FILE,
    conflicts,
    install_address,
    installed_pins,
    requirements_text,
    unreachable,
    workflow_text,
)
from .own_folders import append_settings, keep_out_of_own_folders


def set_up(settings_file: Path, settings: Mapping[str, Any], sources: str) -> Iterator[str]:
    """`sources` is the list to begin with. Yields a line about each file."""
    root, origin, pins = settings_file.parent, install_address(), installed_pins()
    files = {
        REQUIREMENTS: requirements_text(origin, pins),
        WORKFLOW_FILE: workflow_text(settings_file, settings),
    }
    yield from keep_out_of_own_folders(settings_file, settings)
    lines, plugins = [], settings.get("PLUGINS")
    if settings.get("NEWS_CLUSTER_SOURCES") is None:
        files["sources.toml"] = sources
        lines += ['NEWS_CLUSTER_SOURCES = "sources.toml"', "NEWS_CLUSTER_SEARCH = True"]
    if plugins is not None and not any("news_cluster" in str(name) for name in plugins):
        lines.append('PLUGINS = [*PLUGINS, "news_cluster"]')
    if lines:
        append_settings(settings_file, lines)
        yield f"added the settings to the end of {settings_file.name}"
    for name, text in files.items():
        if (root / name).exists():
            is_behind = name != "sources.toml" and read_text(root / name) != text
            advice = ", which differs from this version's: `news-cluster upgrade` renews it"
            yield f"kept your {name}{advice if is_behind else ''}"
            continue
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
        yield f"wrote {name}"
    yield from conflicts(root / "requirements.txt", pins)
    yield from unreachable(origin)
