"""Bring the rows of an older archive format up to today's. A file changes when next written."""

from typing import Any

from ..addresses.hosts import registered_domain
from ..addresses.links import clean_link
from ..addresses.secrets import is_signed, without_tokens
from ..languages.detection import detect
from ..publishers.domains import is_within, outlet_of

Row = dict[str, Any]


def upgraded(row: Row, version: int) -> list[Row]:
    if version == 1 and "story" in row:
        return _story_from_format_1(row)
    if version == 1 and "item" in row:
        return [{"item": _item_from_format_1(row["item"])}]
    if "options" in row:
        return [_with_settings_hash(row)]
    return [row]


def _with_settings_hash(state: Row) -> Row:
    """The site's and the feeds' states held it as `options`."""
    return {"settings_hash" if key == "options" else key: value for key, value in state.items()}


def _item_from_format_1(item: Row) -> Row:
    item = dict(item)
    # Someone's key or signature can make a host refuse the archive's next push.
    item |= {key: without_tokens(item[key]) for key in ("title", "summary") if key in item}
    if is_signed(item["url"]):
        item["url"] = clean_link(item["url"], "") or item["url"]
    if is_signed(item.get("image", "")):
        del item["image"]
    # Format 1 has only what the feed declared.
    item["lang"] = detect(f"{item['title']}\n{item.get('summary', '')}", item.get("lang", ""))
    # Format 1 wrote .com for .co.uk and the like, which a take-down must tell apart.
    country = registered_domain(item["url"])
    host, slash, account = item.get("domain", "").partition("/")
    if country != outlet_of(country) and is_within(host, outlet_of(country)):
        item["domain"] = host.removesuffix(outlet_of(country)) + country + slash + account
    return item


def _story_from_format_1(row: Row) -> list[Row]:
    """A story's category moves to a selection, which the next build completes."""
    story = dict(row["story"])
    story.pop("earlier", None)  # guesses at related stories, which subjects replace
    selection = {"day": story["date"][:10], "category": story.pop("category", "")}
    return [{"story": story}, {"selection": selection}]
