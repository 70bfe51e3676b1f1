"""The whole site, as one lazy list of outputs."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..config.opml import Outline, write_opml
from ..views import paths
from ..views.clipping import clipping_pages
from ..views.whole_site import SiteViews
from .atom import as_atom
from .history import History
from .output import Output, output_of
from .render import Renderer
from .scripts import static_outputs
from .spreadsheet import as_csv


def site_outputs(views: SiteViews, renderer: Renderer, folder: Path) -> Iterator[Output]:
    """What is recent comes first. `folder` is the output, with what the last build left there."""
    for page in views.listings:
        yield output_of(replace(page, url=renderer.address_of(page.url)))
    history = History(views, renderer, folder)
    yield from history.outputs()
    if views.site.has_search:
        yield Output(paths.SEARCH_PARTS, history.search_parts)
    yield from map(output_of, views.overviews(history.contents()))
    yield from map(output_of, clipping_pages(views.clippings, views.words))
    for clipping in views.clippings:
        yield Output(f"{clipping.url}clipping.csv", partial(as_csv, clipping, renderer))
    for feed in views.feeds():
        yield Output(feed.path, partial(as_atom, feed, renderer))
    yield Output(paths.STORIES_JSON, partial(_stories_json, views))
    yield Output(paths.OPML, partial(_opml, views))
    yield from static_outputs(views.words)


def _stories_json(views: SiteViews) -> str:
    return json.dumps(views.stories_document(), ensure_ascii=False) + "\n"


def _opml(views: SiteViews) -> str:
    shared = [row for row in views.sources if row.is_public and not row.disabled]
    feeds = (Outline(r.state.url, r.name, views.words.category(r.category)) for r in shared)
    return write_opml(views.site.name, feeds)


def only(outputs: Iterable[Output], wanted: set[str]) -> Iterator[Output]:
    """The outputs at these paths. It looks no further once it has them all."""
    remaining = set(wanted)
    for output in outputs:
        if output.path in remaining:
            remaining.remove(output.path)
            yield output
        if not remaining:
            return
