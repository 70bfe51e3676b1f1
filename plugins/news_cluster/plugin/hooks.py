"""Connect a `Run` to Pelican's signals."""

import atexit
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path
from typing import Any, ParamSpec

from pelican import signals

from ..config.podcast import require_podcast_extra
from ..errors import NewsClusterError
from ..languages.catalogue import Catalogue
from ..resources import THEME
from ..settings.reading import read_config
from ..settings.whole import Config

P = ParamSpec("P")
_RUN = "_news_cluster_run"
_unfinished: list[Any] = []  # the end of a build comes without the context that holds the run


def connect() -> None:
    signals.initialized.connect(_prepare)
    signals.article_generator_init.connect(_fetch)
    signals.article_generator_pretaxonomy.connect(_add_articles)
    signals.all_generators_finalized.connect(_place_front_page)
    signals.page_writer_finalized.connect(_write)


def _stops_plainly(hook: Callable[P, None]) -> Callable[P, None]:
    """Pelican would bury the message under a traceback."""

    @wraps(hook)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            hook(*args, **kwargs)
        except NewsClusterError as error:
            if {"--autoreload", "-r", "-lr", "-rl"} & set(sys.argv):
                raise  # the watcher reports it and goes on watching
            raise SystemExit(f"news_cluster: {error}") from None

    return guarded


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Feeds and the archive are many lasting objects, which Python would scan again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_stops_plainly
def _prepare(pelican: Any) -> None:
    if config := read_config(pelican.settings):
        _validate(config)
        # No signal comes before Pelican empties the output, nor after a build has failed.
        pelican.run = partial(_build, pelican.run, pelican.settings, config)
    elif Path(pelican.theme).resolve() == Path(THEME).resolve():
        raise NewsClusterError("This theme needs news. Set NEWS_CLUSTER_SOURCES, or another THEME.")


def _validate(config: Config) -> None:
    Catalogue.read(config.lang, config.timezone, config.catalogue)
    methods = [config.method, *(profile.method for profile in config.profiles)]
    if any(method and method.similarity == "semantic" for method in methods):
        from ..grouping.embedding import require_extra

        require_extra()
    if config.podcast:
        require_podcast_extra()
        from ..podcast.cover import check_cover

        check_cover(config.podcast.cover)


@_stops_plainly
def _build(run_pelican: Callable[[], None], settings: dict[str, Any], config: Config) -> None:
    """A second build waits until the last file is written, as both keep one list of the files."""
    from ..archive.store import Archive
    from .fallback import with_fallback

    def run() -> None:
        _unfinished.clear()
        run_pelican()
        while _unfinished:
            _unfinished.pop().finish()

    with Archive(config.data_path).locked():
        with_fallback(run, settings)


@_stops_plainly
@_collecting_seldom()
def _fetch(generator: Any) -> None:
    # Read again, since under --autoreload the sources or corrections may have changed.
    if config := read_config(generator.settings):
        from .run import Run

        generator.context[_RUN] = Run(generator, config)


@_collecting_seldom()
def _add_articles(generator: Any) -> None:
    if run := generator.context.get(_RUN):
        run.add_articles()


def _place_front_page(generators: list[Any]) -> None:
    if run := generators[0].context.get(_RUN):
        run.place_front_page()


@_stops_plainly
@_collecting_seldom()
def _write(generator: Any, writer: Any) -> None:
    if run := generator.context.get(_RUN):
        run.write(writer)
        # Python would otherwise scan all that the build has loaded once more, as it exits.
        atexit.register(gc.freeze)
        _unfinished.append(run)
