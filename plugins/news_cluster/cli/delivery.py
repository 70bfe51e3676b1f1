"""`mail` and `post`."""

import argparse
from pathlib import Path

from .shared import Commands, add_command, site_config


def add_commands(commands: Commands) -> None:
    for command in (
        add_command(commands, "mail", _mail, "e-mail the editions and each profile's news"),
        add_command(commands, "post", _post, "post them to chats and social networks"),
    ):
        command.add_argument(
            "--dry-run",
            nargs="?",
            const=Path("outbox"),
            type=Path,
            metavar="FOLDER",
            help="write files instead (outbox)",
        )


def _mail(args: argparse.Namespace) -> int:
    from ..delivery.mail.command import send_mail, write_mail

    config = site_config(args)
    return write_mail(config, args.dry_run, print) if args.dry_run else send_mail(config, print)


def _post(args: argparse.Namespace) -> int:
    from ..delivery.post.command import send_posts, write_posts

    config = site_config(args)
    return write_posts(config, args.dry_run, print) if args.dry_run else send_posts(config, print)
