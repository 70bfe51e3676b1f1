"""`install`, `upgrade`, and the steps of the Pages workflow under `ci`."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..config import values
from ..errors import NewsClusterError
from ..resources import PODCAST_PINS, POST_PINS
from .shared import (
    Commands,
    add_command,
    add_group,
    output_folder,
    pelican_command,
    pelican_settings,
    site_config,
    site_url,
)

_CLOUDFLARE_FILES = 20_000  # on its free plan


def add_commands(commands: Commands) -> None:
    install = add_command(commands, "install", _install, "install the podcast's extra, if it is on")
    install.add_argument("--post", action="store_true", help="install the extra for posts instead")
    upgrade = add_command(commands, "upgrade", _upgrade, "bring a blog or a fork up to date")
    upgrade.add_argument("--from", dest="upstream", metavar="URL", help="a fork's upstream")
    group = add_group(commands, "ci", "the steps of the Pages workflow")
    add_command(group, "build", _build, "build with search, and write the job summary")
    save = add_command(group, "save", _save, "commit the archive and push it, rebasing if need be")
    save.add_argument("--message", default="Update the archive")
    save.add_argument("--if-changed", action="store_true", help="make no empty commit")
    verify = add_command(group, "verify", _verify, "wait until the live site serves this build")
    verify.add_argument("--seconds", type=float, default=660)
    add_command(group, "health", _health, "fail if nearly every feed is failing")


def _install(args: argparse.Namespace) -> int:
    """It reads the one setting, so that any other mistake is the build's to report."""
    if args.post:
        return _install_pins(POST_PINS)
    try:
        is_on = values.flag(pelican_settings(args.settings).get("NEWS_CLUSTER_PODCAST"))
    except ValueError:
        is_on = False
    if not is_on:
        print("The podcast is off, so there is nothing to install")
        return 0
    return _install_pins(PODCAST_PINS)


def _install_pins(file: Path) -> int:
    command = [sys.executable, "-m", "pip", "install", "-r", str(file)]
    return subprocess.run(command, check=False).returncode


def _upgrade(args: argparse.Namespace) -> None:
    from ..hosting.upgrade import upgrade_blog, upgrade_fork

    settings_file = args.settings.resolve()
    if args.upstream:
        lines = upgrade_fork(settings_file.parent, site_config(args).data_path, args.upstream)
    else:
        lines = upgrade_blog(settings_file, pelican_settings(args.settings))
    for line in lines:
        print(line)


def _build(args: argparse.Namespace) -> int:
    from ..advice import mistakes
    from ..build import read_archive
    from ..hosting.deploy import stage, stamp_site
    from ..hosting.pelican_run import run_pelican
    from ..hosting.report import summary
    from ..plugin.manifest import kept_work, read_manifest
    from ..plugin.output_folder import remove_unlisted, size_warning

    settings, output = pelican_settings(args.settings), output_folder(args)
    _require_theme(Path(settings["THEME"]))
    remove_unlisted(output)
    kept = [*settings["OUTPUT_RETENTION"], "news"]
    for_host = _for_host(settings)
    overrides = {"NEWS_CLUSTER_SEARCH": True, "OUTPUT_RETENTION": kept} | for_host
    command = pelican_command(args.settings, overrides)
    outcome = run_pelican(command)
    failed = outcome.status
    text = "## The build failed\n\nThe last good site stays up.\n"
    if not failed:
        stamp_site(output, read_manifest(output))
        config = site_config(args, **for_host)
        to_mend = [*outcome.errors, *mistakes(read_archive(config), config)]
        text = summary(output, size_warning(output, config.max_files), to_mend)
    with open(os.environ.get("GITHUB_STEP_SUMMARY", os.devnull), "a", encoding="utf-8") as file:
        file.write(text)
    if not failed and "GITHUB_OUTPUT" in os.environ:
        staged = Path(tempfile.mkdtemp(dir=os.environ.get("RUNNER_TEMP")), "site")
        stage(output, staged, kept_work(output))
        with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as file:
            file.write(f"site={staged}\n")
    return failed


def _for_host(settings: Mapping[str, Any]) -> dict[str, object]:
    if not os.environ.get("CLOUDFLARE_PROJECT"):
        return {}
    if not settings["SITEURL"].startswith("http"):
        raise NewsClusterError(
            'On Cloudflare, set the site\'s address: SITEURL = "https://PROJECT.pages.dev"'
        )
    return {"NEWS_CLUSTER_MAX_FILES": settings.get("NEWS_CLUSTER_MAX_FILES") or _CLOUDFLARE_FILES}


def _require_theme(folder: Path) -> None:
    """Pelican would fall back on its plainest theme without a word."""
    if folder.is_dir() and not any(folder.iterdir()):
        raise NewsClusterError(
            f"The theme's folder, {folder}, is empty. If it is a submodule, the workflow's "
            "checkout needs `submodules: recursive`, which `news-cluster upgrade` adds."
        )


def _save(args: argparse.Namespace) -> None:
    from ..hosting.repository import save_archive

    saved = save_archive(site_config(args).data_path, args.message, args.if_changed)
    print("Saved" if saved else "Nothing to save")


def _verify(args: argparse.Namespace) -> None:
    from ..hosting.deploy import check_live

    print(check_live(output_folder(args), site_url(args), args.seconds))


def _health(args: argparse.Namespace) -> None:
    from ..hosting.report import require_working_feeds

    require_working_feeds(output_folder(args))
