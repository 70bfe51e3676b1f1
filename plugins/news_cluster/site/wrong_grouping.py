"""The link with which a reader reports a wrong grouping, with the correction ready to paste."""

import json
from urllib.parse import urlencode

from ..addresses.articles import link_id
from ..languages.catalogue import Catalogue
from ..model import Item
from ..views.card import StoryView

# GitHub refuses an address of about 8,000 characters, and escaping adds a third.
_MOST_CHARACTERS = 4000
_MOST_LINES = 100


def report_link(story: StoryView, site_url: str, repository: str, words: Catalogue) -> str:
    """No headline goes in, as one could mention people or run commands there."""
    others = [item for item in story.items if item is not story.lead]
    if others:
        advice = words.text("report_split")
        correction = ["[[split]]", "items = [", *_item_lines(others), "]"]
    else:
        advice = words.text("report_merge")
        correction = ["[[merge]]", f'stories = ["", "{story.id}"]']
    body = "\n".join([f"{site_url}/{story.url}", "", advice, "", "```toml", *correction, "```"])
    query = urlencode({"title": words.text("report_title", id=story.id), "body": body})
    return f"{repository}/issues/new?{query}"


def _item_lines(items: list[Item]) -> list[str]:
    """By address, which a reader can tell apart. An id is shorter, and exact at a reused link."""
    is_short = sum(len(item.url) for item in items) <= _MOST_CHARACTERS
    return [
        f"  {json.dumps(item.url, ensure_ascii=False)},"
        if is_short and item.id == link_id(item.url)
        else f'  "{item.id}", # {item.host[:30]}'
        for item in items[:_MOST_LINES]
    ]
