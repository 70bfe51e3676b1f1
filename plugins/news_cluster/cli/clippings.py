"""`clip`: try a query on the archive."""

import argparse

from rich.console import Console
from rich.text import Text

from ..build import read_archive
from ..clippings.clip import ClipSettings, clip
from ..config import values
from ..config.method import METHOD_CHECKS
from ..config.profiles import Profile
from ..errors import NewsClusterError
from ..query import Query, QueryError
from ..text import counted
from .shared import Commands, add_command, checked, site_config


def add_commands(commands: Commands) -> None:
    add = add_command(commands, "clip", _clip, "try a query on the archive").add_argument
    add("query")
    add("--days", type=checked(values.whole(1, 36_500)), default=30, help="how far back (30)")
    add("--method", type=checked(METHOD_CHECKS["name"]), help="group the matches anew")
    add("--threshold", type=checked(METHOD_CHECKS["threshold"]))


def _clip(args: argparse.Namespace) -> None:
    try:
        query = Query(args.query)
    except QueryError as error:
        raise NewsClusterError(f"The query has a mistake {error}.") from None
    config, method = site_config(args), None
    if args.method or args.threshold:
        method = config.method.variant(args.method, args.threshold)
    profile = Profile("clip", query, args.days, method=method)
    snapshot = read_archive(config)
    stories = snapshot.last_days(args.days + 1).every_story
    settings = ClipSettings(snapshot.rules, config.sources, config.catalogue)
    (clipping,) = clip([profile], stories, settings, snapshot.now)
    console = Console(soft_wrap=True)
    for group in clipping.groups[::-1]:
        for item in (item for topic in group for item in topic.matches.items):
            title = Text(item.title)
            for span in query.spans(item.title):
                title.stylize("bold yellow", *span)
            when = f"{item.time.astimezone(config.timezone):%Y-%m-%d %H:%M}"
            console.print(
                Text.assemble(f"{when}  {item.publisher}: ", title, (f"\n{'':18}{item.url}", "dim"))
            )
        print()
    count = counted(len(clipping.groups), "story", "stories")
    print(f"{counted(len(clipping.items), 'item')} in {count}")
