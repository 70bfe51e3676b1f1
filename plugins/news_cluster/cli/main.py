"""Manage a news_cluster site: its sources, grouping, clippings and scheduled runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import __version__
from ..errors import NewsClusterError
from . import (
    clippings,
    correct,
    delivery,
    evaluate,
    explain,
    front_page,
    hosting,
    serve,
    setup,
    sources,
    translate,
)

_MODULES = (
    setup,
    sources,
    explain,
    front_page,
    correct,
    evaluate,
    clippings,
    delivery,
    translate,
    serve,
    hosting,
)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="news-cluster", description=__doc__)
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument(
        "-s",
        "--settings",
        type=Path,
        default=Path(os.environ.get("PELICAN_SETTINGS", "pelicanconf.py")),
        help="Pelican's settings file (default: $PELICAN_SETTINGS, or pelicanconf.py)",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in _MODULES:
        module.add_commands(commands)
    args = parser.parse_args(arguments)
    if os.environ.get("SITEURL") == "":  # the workflow has none from Pages, so the settings decide
        del os.environ["SITEURL"]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe would choke on headlines
    try:
        return int(args.run(args) or 0)
    except NewsClusterError as error:
        print(f"news-cluster: {error}", file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"news-cluster: {error.filename or 'failed'}: {error.strerror}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
