"""Measure grouping, builds from years of archive, and fifty profiles."""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from news_cluster import THEME

from .feeds import Feeds
from .generate import END, Newsroom, write_archive
from .measure import measure

ROOT = Path(__file__).resolve().parent.parent
BUILD = [sys.executable, "-m", "pelican", "-s", "pelicanconf.py"]
# The archive ends with a month, so these find a whole month's pages and index still open.
_LATER_RUNS = {
    "a run that also labels five days anew, as its feeds are new": END + timedelta(hours=3),
    "the next run": END + timedelta(hours=6),
    "the first run of the next day": END + timedelta(hours=27),
}


def grouping(_: int) -> None:
    for count in (400, 10_000, 27_000):
        for method in ("default", "decodifica"):
            command = [sys.executable, "-m", "benchmarks.grouping", method, str(count)]
            _seconds, megabytes, line = measure(command, ROOT)
            print(f"{method:10} {line}; {megabytes} MB", flush=True)


def write_settings(folder: Path, search: bool, sources: Sequence[str] = ()) -> None:
    (folder / "content").mkdir()
    settings = (ROOT / "pelicanconf.py").read_text(encoding="utf-8")
    overrides = {
        "THEME": THEME,
        "SITEURL": "https://someone.github.io/digest",
        "NEWS_CLUSTER_SOURCES": list(sources),
        "NEWS_CLUSTER_OFFLINE": not sources,
        "NEWS_CLUSTER_SEARCH": search,
        "NEWS_CLUSTER_REPOSITORY": "https://github.com/someone/digest",
    }
    added = "".join(f"{key} = {value!r}\n" for key, value in overrides.items())
    (folder / "pelicanconf.py").write_text(settings + added, encoding="utf-8")


def archive(years: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, feeds = Path(scratch), Feeds(Path(scratch, "feeds"))
        write_settings(folder, search=True, sources=feeds.urls)
        stories = write_archive(folder / "data", 365 * years)
        seconds, megabytes, _ = measure([*BUILD, "-e", "NEWS_CLUSTER_OFFLINE=true"], folder)
        sizes = [path.stat().st_size for path in (folder / "output").rglob("*") if path.is_file()]
        stored = sum(path.stat().st_size for path in (folder / "data").rglob("*.jsonl"))
        print(
            f"{stories:,} stories ({stored // 10**6} MB of archive): {seconds:.1f} s, "
            f"{megabytes} MB of memory; the site has {sum(sizes) // 10**6} MB "
            f"in {len(sizes):,} files",
            flush=True,
        )
        for label, now in _LATER_RUNS.items():
            feeds.publish(now)
            seconds, megabytes, _ = measure([*BUILD, "-e", f'NEWS_CLUSTER_NOW="{now}"'], folder)
            print(f"{label}: {seconds:.1f} s, {megabytes} MB of memory", flush=True)
        draft = measure([*BUILD, "-e", "NEWS_CLUSTER_DRAFT=true"], folder)[0]
        print(f"the quick rebuild of `invoke serve`: {draft:.1f} s", flush=True)
        measure([*BUILD, "-e", "NEWS_CLUSTER_OFFLINE=true", "NEWS_CLUSTER_MAX_FILES=20000"], folder)
        sizes = [path.stat().st_size for path in (folder / "output").rglob("*") if path.is_file()]
        print(f"kept to 20,000 files: {len(sizes):,}, the largest of {max(sizes) / 10**6:.1f} MB")


def clippings(_: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_settings(folder, search=False)
        write_archive(folder / "data", 30)
        without = min(measure(BUILD, folder)[0] for _ in range(3))
        words = Newsroom().words[200:]
        profiles = (
            f'[[profile]]\nname = "Subject {n}"\n'
            f'query = \'({words[n]} OR {words[n + 50]} OR "{words[n + 100]} of") '
            f"NOT {words[n + 150]}'\n"
            for n in range(50)
        )
        (folder / "profiles.toml").write_text("".join(profiles), encoding="utf-8")
        added = min(measure(BUILD, folder)[0] for _ in range(3)) - without
        print(f"fifty profiles add {added:.1f} s to a build of {without:.1f} s, on 30 days")


def main() -> None:
    benchmarks = {each.__name__: each for each in (grouping, archive, clippings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=benchmarks)
    parser.add_argument("--years", type=int, default=1)
    args = parser.parse_args()
    for name in [args.only] if args.only else benchmarks:
        benchmarks[name](args.years)


if __name__ == "__main__":
    main()
