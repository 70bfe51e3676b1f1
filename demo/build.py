"""Serve the sample feeds on loopback, and build the site from them with an archive of its own."""

import argparse
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from news_cluster.cli.serve import serve_folder
from news_cluster.languages.detection import base_of
from news_cluster.text import slugify

from .feeds import sample_feeds

ROOT = Path(__file__).resolve().parent.parent
_OPTIONS: dict[str, dict[str, object]] = {
    "Circuit Ledger": {"tier": 1},
    "Northlight Review": {"tier": 1, "paywall": True},
    "Byte Street": {"tier": 3},
    "Cipher Desk": {"category": "Security"},
    "Kernel Notes": {"category": "Software"},
    "Orbit and Field": {"category": "Science", "tier": 1},
    "Pixel Parlour": {"category": "Games"},
}


def write_settings(
    path: Path, sources: list[dict[str, object]], lang: str, output: Path, podcast: bool
) -> None:
    """The site's own settings, with everything that leads to real data pointed elsewhere."""
    corrections = path.with_name("corrections.toml")
    corrections.write_text("", encoding="utf-8")
    folders = sorted(folder.name for folder in (ROOT / "content").glob("pages*"))
    own_pages = f"pages-{base_of(lang)}"
    overrides = {
        "PATH": str(ROOT / "content"),
        "OUTPUT_PATH": str(output),
        "DEFAULT_LANG": lang,
        "PAGE_PATHS": [own_pages if own_pages in folders else "pages"],
        "ARTICLE_EXCLUDES": folders,
        "DELETE_OUTPUT_DIRECTORY": True,
        "NEWS_CLUSTER_SOURCES": sources,
        "NEWS_CLUSTER_DATA_PATH": str(path.with_name("data")),
        "NEWS_CLUSTER_CORRECTIONS": str(corrections),
        "NEWS_CLUSTER_NOTES": str(path.with_name("notes")),
        "NEWS_CLUSTER_PROFILES": str(ROOT / "demo" / "profiles.toml"),
        "NEWS_CLUSTER_WINDOW_HOURS": 72,
        "NEWS_CLUSTER_SEARCH": True,
        "NEWS_CLUSTER_CACHE_PATH": str(path.with_name("cache")),
        "NEWS_CLUSTER_TRANSLATOR": None,
        "NEWS_CLUSTER_PREVIEWS": False,
        "NEWS_CLUSTER_PODCAST": podcast,
        "NEWS_CLUSTER_EDITION_HOUR": 0,  # so that there is an edition at any hour
    }
    lines = [
        "import os, sys",
        f"sys.path.insert(0, {str(ROOT)!r})",
        "from pelicanconf import *",
        f"THEME = os.path.join({str(ROOT)!r}, THEME)",
        *(f"{key} = {value!r}" for key, value in overrides.items()),
    ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--settings", type=Path, required=True, help="where to write them")
    parser.add_argument("--output", type=Path, default=ROOT / "output")
    parser.add_argument("--podcast", action="store_true")
    args = parser.parse_args()
    settings = args.settings.resolve()
    shutil.rmtree(settings.with_name("data"), ignore_errors=True)
    folder = settings.with_name("feeds")
    folder.mkdir(parents=True, exist_ok=True)
    port = serve_folder(folder)
    sources = []
    for outlet, feed in sample_feeds(datetime.now(UTC)).items():
        (folder / f"{slugify(outlet)}.xml").write_text(feed, encoding="utf-8")
        url = f"http://127.0.0.1:{port}/{slugify(outlet)}.xml"
        sources.append({"url": url, **_OPTIONS.get(outlet, {})})
    write_settings(settings, sources, args.lang, args.output.resolve(), args.podcast)
    command = [sys.executable, "-m", "pelican", "-s", str(settings)]
    # The sample feeds must not go through a proxy, though the voices may have to.
    direct = {"no_proxy": f"127.0.0.1,{os.environ.get('no_proxy', '')}"}
    status = subprocess.run(command, env=os.environ | direct, check=False).returncode
    if not status:
        print("The demo is built. To read it, run invoke's `serve` task.")
    return status


if __name__ == "__main__":
    raise SystemExit(main())
