"""What makes the site an app, under a theme that has the templates in news/app/."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..config.look import Look
from ..hashing import code_version, hash_of_data, hash_of_files
from ..text import fingerprint
from ..views import paths
from ..views.listings import plain_page
from ..views.page import body_of
from ..views.whole_site import SiteViews
from .look import look_outputs
from .output import Output, output_of
from .render import Renderer
from .scripts import static_outputs

_LARGE = (paths.LARGE_ICON, paths.MASKABLE_ICON)


@dataclass(frozen=True)
class App:
    theme: Path
    static: str  # where the theme's static files are published
    has_home: bool  # whether the site's home page is the news, and no blog's


def app_outputs(app: App, look: Look, views: SiteViews, renderer: Renderer) -> Iterator[Output]:
    for path, template in ((paths.APP_MANIFEST, "manifest.json"), (paths.WORKER, "worker.js")):
        body = body_of(f"app/{template}", static=app.static)
        yield Output(path, partial(renderer.render, body))
    yield output_of(plain_page("offline", paths.OFFLINE, views.words.text("offline")))
    yield Output(paths.OFFLINE_LIST, partial(_offline_list, app, look, views, renderer))


def _offline_list(app: App, look: Look, views: SiteViews, renderer: Renderer) -> str:
    """Each address that is kept, with a version, so that a reader fetches only what has changed."""
    theme = fingerprint(code_version(), hash_of_files(app.theme), hash_of_data([views.words, look]))
    own = (f.relative_to(app.theme / "static") for f in sorted(app.theme.glob("static/**/*.*")))
    files = [f"{app.static}/{name.as_posix()}" for name in own]
    files += [each.path for each in static_outputs(views.words) if "search" not in each.path]
    files += [each.path for each in look_outputs(look, with_icons=True) if each.path not in _LARGE]
    versions = dict.fromkeys([*files, paths.OFFLINE], theme)
    for page in views.for_offline_reading():
        versions[renderer.address_of(page.url)] = fingerprint(theme, hash_of_data(page))
    if app.has_home:
        versions[""] = versions[renderer.address_of(paths.FRONT)]
    return json.dumps(versions) + "\n"
