"""The workflow and the requirements with which a blog is published."""

import json
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..files import read_text
from ..resources import WORKFLOW

DISTRIBUTION = "pelican-news-cluster"
REQUIREMENTS = "requirements-news.txt"
WORKFLOW_FILE = ".github/workflows/publish.yml"


def conflicts(own_file: Path, pins: Mapping[str, str]) -> Iterator[str]:
    for line in read_text(own_file).splitlines() if own_file.exists() else ():
        try:
            wanted = Requirement(line.partition(" #")[0].strip(" \\"))
        except InvalidRequirement:  # a comment or an option
            continue
        pinned = pins.get(canonicalize_name(wanted.name))
        if pinned and pinned not in wanted.specifier:
            yield (
                f"your requirements.txt asks for {wanted}, and {pinned} is installed here. "
                f"The workflow installs {REQUIREMENTS} after it, so {pinned} is what runs"
            )


def unreachable(address: str) -> Iterator[str]:
    if "https://" not in address:
        yield (
            f"news_cluster was installed from this machine. In {REQUIREMENTS}, change its line "
            "to an address that GitHub can reach, such as git+https://github.com/YOU/FORK@COMMIT"
        )


def workflow_text(settings_file: Path, settings: Mapping[str, Any]) -> str:
    root, text = settings_file.parent, WORKFLOW.read_text(encoding="utf-8")
    # One after the other, as pip refuses two pins of one package in a single command.
    own, ours = "pip install -r requirements.txt", f"pip install -r {REQUIREMENTS}"
    has_requirements = (root / "requirements.txt").exists()
    text = text.replace(own, f"{own}\n          {ours}" if has_requirements else ours)
    output = Path(settings["OUTPUT_PATH"]).resolve()
    if output.is_relative_to(root):
        text = text.replace("output/news", f"{output.relative_to(root).as_posix()}/news")
    has_own = (root / "publishconf.py").exists()
    return text if has_own else text.replace("publishconf.py", settings_file.name)


def install_address() -> str:
    recorded = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    scheme, _, place = recorded.get("url", "file:").partition(":")
    url = (
        f"{scheme}://{place.rpartition('@')[2]}" if "@" in place else f"{scheme}:{place}"
    )  # no token
    return f"git+{url}@{recorded['vcs_info']['commit_id']}" if "vcs_info" in recorded else url


def requirements_text(origin: str, pins: Mapping[str, str]) -> str:
    lines = [f"{name}=={version}" for name, version in sorted(pins.items())]
    return "\n".join([f"{DISTRIBUTION} @ {origin}", *lines]) + "\n"


def installed_pins() -> dict[str, str]:
    """The versions installed here, which are the ones the site was tried with."""
    pins: dict[str, str] = {}
    waiting, seen = [(DISTRIBUTION, "")], set[tuple[str, str]]()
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
