"""Give an existing Pelican site what it needs, without replacing anything it has."""

import json
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..config.tables import read_text
from ..language import base_of
from ..resources import BRAZILIAN_SOURCES, STARTER_SOURCES, WORKFLOW

_DISTRIBUTION = "pelican-news-cluster"
_REQUIREMENTS = "requirements-news.txt"


def set_up(settings_file: Path, settings: Mapping[str, Any]) -> Iterator[str]:
    """Yields a line about each file."""
    root, origin, pins = settings_file.parent, _origin(), _pins()
    files = {
        _REQUIREMENTS: _requirements(origin, pins),
        ".github/workflows/publish.yml": _workflow(settings_file, settings),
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
    yield from _conflicts(root / "requirements.txt", pins)
    if "https://" not in origin:
        yield (
            f"news_cluster was installed from this machine. In {_REQUIREMENTS}, change its line "
            "to an address that GitHub can reach, such as git+https://github.com/YOU/FORK@COMMIT"
        )


def _conflicts(own_file: Path, pins: Mapping[str, str]) -> Iterator[str]:
    for line in read_text(own_file).splitlines() if own_file.exists() else ():
        try:
            wanted = Requirement(line.partition(" #")[0].strip(" \\"))
        except InvalidRequirement:  # a comment or an option
            continue
        pinned = pins.get(canonicalize_name(wanted.name))
        if pinned and pinned not in wanted.specifier:
            yield (
                f"your requirements.txt asks for {wanted}, and {pinned} is installed here. "
                f"The workflow installs {_REQUIREMENTS} after it, so {pinned} is what runs"
            )


def _workflow(settings_file: Path, settings: Mapping[str, Any]) -> str:
    root, text = settings_file.parent, WORKFLOW.read_text(encoding="utf-8")
    # One after the other, as pip refuses two pins of one package in a single command.
    own, ours = "pip install -r requirements.txt", f"pip install -r {_REQUIREMENTS}"
    has_requirements = (root / "requirements.txt").exists()
    text = text.replace(own, f"{own}\n          {ours}" if has_requirements else ours)
    output = Path(settings["OUTPUT_PATH"]).resolve()
    if output.is_relative_to(root):
        text = text.replace("output/news", f"{output.relative_to(root).as_posix()}/news")
    has_own = (root / "publishconf.py").exists()
    return text if has_own else text.replace("publishconf.py", settings_file.name)


def _origin() -> str:
    recorded = json.loads(metadata.distribution(_DISTRIBUTION).read_text("direct_url.json") or "{}")
    scheme, _, place = recorded.get("url", "file:").partition(":")
    url = (
        f"{scheme}://{place.rpartition('@')[2]}" if "@" in place else f"{scheme}:{place}"
    )  # no token
    return f"git+{url}@{recorded['vcs_info']['commit_id']}" if "vcs_info" in recorded else url


def _requirements(origin: str, pins: Mapping[str, str]) -> str:
    lines = [f"{name}=={version}" for name, version in sorted(pins.items())]
    return "\n".join([f"{_DISTRIBUTION} @ {origin}", *lines]) + "\n"


def _pins() -> dict[str, str]:
    """The versions installed here, which are the ones the site was tried with."""
    pins: dict[str, str] = {}
    waiting, seen = [(_DISTRIBUTION, "")], set[tuple[str, str]]()
    while waiting:
        name, extra = waiting.pop()
        for needed in map(Requirement, metadata.requires(name) or []):
            if needed.marker is None or needed.marker.evaluate({"extra": extra}):
                package = canonicalize_name(needed.name)
                pins[package] = metadata.version(package)
                unseen = {(package, each) for each in ("", *needed.extras)} - seen
                waiting += unseen
                seen |= unseen
    return pins
