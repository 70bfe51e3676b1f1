"""What the commands have in common: finding the site, and running Pelican on it."""

import argparse
import json
import logging
import os
import re
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from ..config.values import Check
from ..errors import NewsClusterError
from ..settings.reading import read_config
from ..settings.whole import Config

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int | None], summary: str
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    return parser


def add_group(commands: Commands, name: str, summary: str) -> Commands:
    parser = commands.add_parser(name, help=summary, description=summary)
    return parser.add_subparsers(required=True, metavar="ACTION")


def checked(check: Check) -> Check:
    """One of the settings' checks as an argument's type, with its message kept."""

    def convert(value: str) -> Any:
        try:
            return check(value)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def address_settings() -> dict[str, str]:
    """$SITEURL, which the workflow takes from Pages, wins over the settings file."""
    url = os.environ.get("SITEURL", "").rstrip("/")
    # Pages reports http unless HTTPS is enforced, but github.io always has it.
    url = re.sub(r"^http://(?=[^/]+\.github\.io(/|$))", "https://", url)
    return {"SITEURL": url, "FEED_DOMAIN": url} if url else {}


@cache
def pelican_settings(path: Path) -> dict[str, Any]:
    from pelican.settings import read_settings

    if not path.is_file():
        raise NewsClusterError(
            f"There is no {path} here. Run this in the site's folder, or use -s."
        )
    logging.getLogger("pelican.settings").setLevel(logging.ERROR)  # advice meant for builds
    sys.path.insert(0, str(path.resolve().parent))
    try:
        return dict(read_settings(str(path), override=address_settings()))
    except Exception as error:  # the file is arbitrary Python
        raise NewsClusterError(f"{path}: {type(error).__name__}: {error}") from None


def site_config(args: argparse.Namespace, **overrides: object) -> Config:
    config = read_config(pelican_settings(args.settings) | overrides)
    if config is None:
        raise NewsClusterError(
            f"{args.settings} sets no NEWS_CLUSTER_SOURCES. Run: news-cluster init"
        )
    return config


def site_url(args: argparse.Namespace) -> str:
    return str(pelican_settings(args.settings)["SITEURL"]).rstrip("/")


def output_folder(args: argparse.Namespace) -> Path:
    return Path(pelican_settings(args.settings)["OUTPUT_PATH"]).resolve()


def pelican_command(settings_file: Path, overrides: Mapping[str, object]) -> list[str]:
    extra = [
        f"{key}={json.dumps(value)}"
        for key, value in (address_settings() | dict(overrides)).items()
    ]
    return [
        sys.executable,
        "-m",
        "pelican",
        "-s",
        str(settings_file),
        *(["-e", *extra] if extra else []),
    ]
