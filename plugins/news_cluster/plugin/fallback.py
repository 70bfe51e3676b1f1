"""Whatever is wrong with what an earlier build has left, it costs only time."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import TemplateSyntaxError

from ..errors import NewsClusterError, first_line
from .manifest import distrust, kept_work
from .output_folder import clear_obstacles
from .run import say

# The maintainer's own mistakes, which a full build would only meet again. Under --fatal,
# Pelican raises RuntimeError for what it has logged.
_MISTAKES = (NewsClusterError, TemplateSyntaxError, RuntimeError)


def with_fallback(build: Callable[[], None], settings: dict[str, Any]) -> None:
    """If a build that started from kept work fails, build once more without any."""
    output, loads_cache = Path(settings["OUTPUT_PATH"]), settings["LOAD_CONTENT_CACHE"]
    if not any(map(Path.exists, kept_work(output))) and not loads_cache:
        return build()
    try:
        return build()
    except _MISTAKES:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {first_line(error)}"
    say(f"The build failed ({cause}). Building again in full, in case a kept file is the cause")
    clear_obstacles(output)
    distrust(output)
    settings["LOAD_CONTENT_CACHE"] = False
    try:
        return build()
    finally:
        settings["LOAD_CONTENT_CACHE"] = loads_cache
