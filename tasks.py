"""The maintainer's commands. `invoke --list` shows them."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from invoke.context import Context
from invoke.exceptions import Exit
from invoke.tasks import task

ROOT = Path(__file__).parent
DEMO_SETTINGS = ".cache/demo/democonf.py"
_PLATFORMS = ("linux", "aarch64-apple-darwin", "x86_64-apple-darwin", "windows")


def _python(*arguments: str) -> None:
    # No shell, so that a headline or a query stays one argument.
    if status := subprocess.run([sys.executable, *arguments], cwd=ROOT, check=False).returncode:
        raise Exit(code=status)


def _pelican(settings: str, *options: str, offline: bool = False) -> None:
    overrides = ["NEWS_CLUSTER_SEARCH=true"]
    if offline:
        overrides.append("NEWS_CLUSTER_OFFLINE=true")
    _python("-m", "pelican", "-s", settings, *options, "-e", *overrides)
    (ROOT / DEMO_SETTINGS).unlink(missing_ok=True)  # output/ no longer holds the demo


def _uv(*arguments: str) -> None:
    _python("-m", "uv", "pip", *arguments, "--python-version", "3.11", "--quiet")


def _tool(*arguments: str) -> None:
    _python("-m", "news_cluster", *arguments)


@task
def build(c: Context, offline: bool = False) -> None:
    """Fetch the feeds, update the archive and build output/."""
    _pelican("pelicanconf.py", offline=offline)


@task
def rebuild(c: Context, offline: bool = False) -> None:
    """Build into an emptied output/. The archive stays."""
    _pelican("pelicanconf.py", "--delete-output-directory", offline=offline)


@task
def preview(c: Context, offline: bool = False) -> None:
    """Build with publishconf.py, as the workflow does."""
    _pelican("publishconf.py", offline=offline)


@task
def clean(c: Context) -> None:
    """Delete output/. The archive stays."""
    shutil.rmtree(ROOT / "output", ignore_errors=True)


@task
def serve(c: Context, port: int = 8000) -> None:
    """Serve what was last built, and rebuild it without fetching when a file changes."""
    is_demo = (ROOT / DEMO_SETTINGS).exists()
    _tool("-s", DEMO_SETTINGS if is_demo else "pelicanconf.py", "serve", "--port", str(port))


@task(
    help={
        "lang": "the site's language, such as pt-BR",
        "podcast": "speak an episode too, which needs the extra and downloads two voices",
    }
)
def demo(c: Context, lang: str = "en", podcast: bool = False) -> None:
    """Build output/ from invented sample feeds, with no network."""
    options = ["--podcast"] if podcast else []
    _python("-m", "demo.build", "--lang", lang, "--settings", DEMO_SETTINGS, *options)


@task
def test(c: Context) -> None:
    """Run the tests."""
    _python("-m", "pytest", "-n", str(min(os.cpu_count() or 1, 4)))


@task(help={"dry_run": "write the messages to outbox/ instead"})
def mail(c: Context, dry_run: bool = False) -> None:
    """E-mail the daily digest and each profile's new stories."""
    options = ["--dry-run"] if dry_run else []
    _tool("-s", "publishconf.py", "mail", *options)


@task(help={"dry_run": "write the posts to outbox/ instead"})
def post(c: Context, dry_run: bool = False) -> None:
    """Post the daily digest and each profile's new stories to chats and social networks."""
    options = ["--dry-run"] if dry_run else []
    _tool("-s", "publishconf.py", "post", *options)


@task
def explain(c: Context, one: str, other: str) -> None:
    """Say why two items, given by address, are together or apart."""
    _tool("explain", "--", one, other)


@task
def evaluate(
    c: Context, labels: str, method: str = "default", sweep: bool = False, chart: str = ""
) -> None:
    """Score a grouping method on a labelled file."""
    options = ["--method", method]
    if sweep:
        options.append("--sweep")
    if chart:
        options += ["--chart", chart]
    _tool("evaluate", labels, *options)


@task(help={"only": "grouping, archive or clippings", "years": "the size of the archive"})
def bench(c: Context, only: str = "", years: int = 1) -> None:
    """Measure time, memory and size on generated data."""
    options = ["--only", only] if only else []
    _python("-m", "benchmarks.run", "--years", str(years), *options)


@task(help={"keep": "change no version that need not change"})
def pin(c: Context, keep: bool = False) -> None:
    """Pin the newest versions of everything in the requirements files."""
    site = _compile("requirements.txt", keep, "--group", "site")
    both_extras = ("--extra", "podcast", "--extra", "post")
    dev = _compile("requirements-dev.txt", keep, "--group", "dev", *both_extras)
    # Apart from the extras: beside their newest tokenizers, only a very old Transformers fits.
    training = _compile("requirements-training.txt", keep, "--group", "vectors")
    _write_pins("requirements.txt", ["-e .", *site])
    _write_pins("requirements-dev.txt", ["-e .", *dev])
    _write_pins("requirements-training.txt", ["-e .", *training])
    # Only what an extra adds, so that it also fits beside a blog's own pins.
    shared = {line.partition("==")[0] for line in site}
    for extra in ("podcast", "post"):
        name = f"requirements-{extra}.txt"
        pins = _compile(name, keep, "--extra", extra)
        _write_pins(name, [line for line in pins if line.partition("==")[0] not in shared])
    _require_wheels("\n".join(site))
    _require_wheels("\n".join(dev))


def _compile(name: str, keep: bool, *selection: str) -> list[str]:
    options = [*selection, "--universal", "--no-header", "--no-annotate", "-o", name]
    if not keep:
        options.append("--upgrade")
    _uv("compile", "pyproject.toml", *options)
    return (ROOT / name).read_text(encoding="utf-8").splitlines()


def _write_pins(name: str, pins: list[str]) -> None:
    lines = ["# Written by `invoke pin`.", *pins, ""]
    (ROOT / name).write_text("\n".join(lines), encoding="utf-8")


def _require_wheels(pins: str) -> None:
    """A pin with no wheel for someone's machine would stop their install."""
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = "14.0"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pins.txt")
        file.write_text(pins, encoding="utf-8")
        for platform in _PLATFORMS:
            options = ["--dry-run", "--target", folder, "--python-platform", platform]
            _uv("install", "-r", str(file), "--only-binary", ":all:", *options)
