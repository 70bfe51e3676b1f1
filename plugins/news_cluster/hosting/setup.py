"""Give an existing Pelican site what it needs, without replacing anything it has."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..language import base_of
from ..resources import BRAZILIAN_SOURCES, STARTER_SOURCES
from .blog_files import (
    REQUIREMENTS,
    conflicts,
    install_address,
    installed_pins,
    requirements_text,
    workflow_text,
)


def set_up(settings_file: Path, settings: Mapping[str, Any]) -> Iterator[str]:
    """Yields a line about each file."""
    root, origin, pins = settings_file.parent, install_address(), installed_pins()
    files = {
        REQUIREMENTS: requirements_text(origin, pins),
        ".github/workflows/publish.yml": workflow_text(settings_file, settings),
    }
    lines, plugins = [], settings.get("PLUGINS")
    if settings.get("NEWS_CLUSTER_SOURCES") is None:
        is_portuguese = base_of(settings.get("DEFAULT_LANG", "en")) == "pt"
        starter = BRAZILIAN_SOURCES if is_portuguese else STARTER_SOURCES
        files["sources.toml"] = starter.read_text(encoding="utf-8")
        lines += ['NEWS_CLUSTER_SOURCES = "sources.toml"', "NEWS_CLUSTER_SEARCH = True"]
    if plugins is not None and not any("news_cluster" in str(name) for name in plugins):
        lines.append('PLUGINS = [*PLUGINS, "news_cluster"]')
    if lines:
        with settings_file.open("a", encoding="utf-8") as file:
            file.write("\n".join(["", *lines, ""]))
        yield f"added the settings to the end of {settings_file.name}"
    for name, text in files.items():
        if (root / name).exists():
            yield f"kept your {name}"
            continue
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
        yield f"wrote {name}"
    yield from conflicts(root / "requirements.txt", pins)
    if "https://" not in origin:
        yield (
            f"news_cluster was installed from this machine. In {REQUIREMENTS}, change its line "
            "to an address that GitHub can reach, such as git+https://github.com/YOU/FORK@COMMIT"
        )
