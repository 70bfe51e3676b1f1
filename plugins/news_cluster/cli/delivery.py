"""`mail`."""

import argparse
from pathlib import Path

from .shared import Commands, add_command, site_config


def add_commands(commands: Commands) -> None:
    add = add_command(
        commands, "mail", _mail, "e-mail the digest and each profile's news"
    ).add_argument
    add(
        "--dry-run",
        nargs="?",
        const=Path("outbox"),
        type=Path,
        metavar="FOLDER",
        help="write files instead (outbox)",
    )


def _mail(args: argparse.Namespace) -> int:
    from ..delivery.run import send_mail, write_mail

    if not args.dry_run:
        return int(send_mail(site_config(args), print) > 0)
    written = list(write_mail(site_config(args), args.dry_run))
    print(*written, f"{len(written)} written, nothing sent", sep="\n")
    return 0
