"""`setup` and `init`."""

import argparse
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ..languages.detection import base_of
from ..setup.answers import PROPOSED, QUESTIONS, Answers, Question
from ..setup.starters import NOTICE, STARTERS
from .shared import Commands, add_command, checked, pelican_settings


def add_commands(commands: Commands) -> None:
    for parser in (
        add_command(commands, "setup", _setup, "choose the site's name, language and feeds"),
        add_command(commands, "init", _init, "add the news and its workflow to a Pelican site"),
    ):
        parser.epilog = "With no flags it asks. Whatever is not answered stays as it is."
        for name, question in QUESTIONS.items():
            is_many = name == "feeds"
            parser.add_argument(
                f"--{name.replace('_', '-')}",
                type=checked(question.read),
                nargs="+" if is_many else None,
                action="extend" if is_many else "store",
                help=question.text,
            )
        parser.add_argument("--no-check", action="store_true", help="do not ask the whole list")


def _setup(args: argparse.Namespace) -> None:
    if pelican_settings(args.settings).get("NEWS_CLUSTER_SOURCES") is None:
        _equip_blog(args)
    _answer(args)


def _init(args: argparse.Namespace) -> None:
    _equip_blog(args)
    if _flags(args) or sys.stdin.isatty():
        _answer(args)


def _equip_blog(args: argparse.Namespace) -> None:
    from ..hosting.blog import set_up

    settings = pelican_settings(args.settings)
    is_portuguese = base_of(args.language or settings.get("DEFAULT_LANG", "en")) == "pt"
    sources = NOTICE + STARTERS["brazil" if is_portuguese else "general"].text
    print(*set_up(args.settings.resolve(), settings, sources), sep="\n")
    pelican_settings.cache_clear()


def _flags(args: argparse.Namespace) -> dict[str, Any]:
    given = {name: getattr(args, name) for name in QUESTIONS}
    given["feeds"] = tuple(each for part in args.feeds or () for each in part or ()) or None
    return {name: value for name, value in given.items() if value is not None}


def _answer(args: argparse.Namespace) -> None:
    from ..setup.run import Setup

    settings, flags = pelican_settings(args.settings), _flags(args)
    ask_sections = (lambda: None) if flags else partial(_ask, QUESTIONS["sections"], PROPOSED)
    setup = Setup(args.settings.resolve(), settings, not args.no_check, ask_sections, print)
    setup.run(Answers(**flags) if flags else _asked(settings))


def _asked(settings: Mapping[str, Any]) -> Answers:
    print("Press Enter to leave anything as it is.")
    answers = Answers()
    for name, question in QUESTIONS.items():
        if name != "sections":  # that waits until the feeds have been read
            answers = replace(answers, **{name: _ask(question, settings.get(question.setting))})
    return answers


def _ask(question: Question, current: object) -> Any:
    while True:
        try:
            return question.read(input(f"{question.text}{f' [{current}]' if current else ''}: "))
        except EOFError:
            print()
            return None
        except ValueError as error:
            print(f"  The answer {error}.")
