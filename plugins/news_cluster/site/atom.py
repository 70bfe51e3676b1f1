"""Write a feed's view as Atom."""

from datetime import datetime

from feedgenerator import Atom1Feed

from ..text import without_controls
from ..views.feeds import FeedView
from .render import Renderer, with_root


class _Feed(Atom1Feed):  # type: ignore[misc]
    def latest_post_date(self) -> datetime:
        """The library would date an empty feed by the machine's clock."""
        dates: list[datetime] = [item["updateddate"] for item in self.items]
        return max(dates or [self.feed["built"]])


def as_atom(view: FeedView, renderer: Renderer) -> str:
    site = renderer.site
    feed = _Feed(
        title=without_controls(f"{site.name}: {view.title}"),
        link=renderer.absolute(view.page_url),
        description=None,
        language=site.lang,
        author_name=without_controls(site.name),
        feed_url=renderer.absolute(view.path),
        feed_guid=renderer.urn_of(view.path),
        built=site.now,
    )
    for entry in view.entries:
        feed.add_item(
            title=without_controls(entry.title),
            link=renderer.absolute(entry.url),
            description=None,
            unique_id=renderer.urn_of(entry.key),
            pubdate=entry.published,
            updateddate=entry.updated,
            content=with_root(renderer.render(entry.body), site.url),
        )
    return f"{feed.writeString('utf-8')}\n"
