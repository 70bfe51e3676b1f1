"""Run Pelican for a scheduled build, and tell a post that it skipped from a site that is wrong."""

import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

_ERROR = re.compile(r"(?:\[[\d:]+\])? *ERROR +(.*?)(?: +\S+:\d+)? *$")
_PLUGIN_ERROR = re.compile(r"Cannot (?:load|register) plugin")


@dataclass(frozen=True)
class PelicanResult:
    status: int
    errors: list[str]  # those that Pelican logged, and went on


def run_pelican(command: Sequence[str]) -> PelicanResult:
    """Pelican only logs a plugin that fails to load, and the site would go up without its work."""
    errors = []
    # Wide enough for its log to put each message on one line.
    environment = os.environ | {"COLUMNS": "1000", "PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(
        command,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pelican:
        for line in pelican.stdout or ():
            line = re.sub(r"(?<=\S) {20,}", "  ", Text.from_ansi(line).plain).rstrip()
            print(line, flush=True)
            if error := _ERROR.match(line):
                errors.append(error[1])
    return PelicanResult(pelican.returncode or int(any(map(_PLUGIN_ERROR.match, errors))), errors)
