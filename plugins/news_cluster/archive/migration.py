"""All that is known of the earlier formats. Their rows are brought up to today's as they are read.

A build then writes each day's file in today's format, once: see `update/old_files.py`.
"""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from ..addresses.hosts import registered_domain
from ..addresses.links import clean_link
from ..addresses.secrets import is_signed, without_tokens
from ..languages.detection import detect
from ..publishers.domains import is_within, outlet_of
from ..text import fingerprint

Row = dict[str, Any]
FIRST_FORMAT_WITH_NOTES = 2  # before that, a notes/ folder was the blog's own
_NEVER_TOLD_AGAIN = 9999  # a number of sources that no story doubles


def upgraded(row: Row, version: int) -> list[Row]:
    if version == 1 and "story" in row:
        return _story_from_format_1(row)
    if version == 1 and "item" in row:
        return [{"item": _item_from_format_1(row["item"])}]
    if "options" in row:
        return [_with_settings_hash(row)]
    if version < 3 and "items" in row and "kind" not in row:
        return [_with_coverage(row)]
    return [row]


def _with_coverage(sent: Row) -> Row:
    """Format 1 told a recipient of each story once, and so did not note how many sources it had."""
    rest, noted = dict(sent), sent.get("coverage", [])
    known = {each.partition(":")[0] for each in noted}
    added = [f"{key}:{_NEVER_TOLD_AGAIN}" for key in rest.pop("items") if key not in known]
    return rest | {"coverage": noted + added}


def editions_had(noted: Sequence[str], editions: Mapping[datetime, str]) -> tuple[str, ...]:
    """Format 2 knew an edition by when it was made. `editions` has each one's key by that time."""
    return tuple(key for made, key in editions.items() if made.isoformat() in noted)


def unkeyed_recipient_id(list_name: str, address: str, site_id: str) -> str:
    """Formats 1 and 2 knew a recipient by this. Only a mailing has the address to work it out."""
    slow = hashlib.scrypt(address.lower().encode(), salt=site_id.encode(), n=2**14, r=8, p=1)
    return fingerprint(list_name, slow.hex())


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
    """A story's category moves to a selection, whose lead is yet to be chosen."""
    story = dict(row["story"])
    story.pop("earlier", None)  # guesses at related stories, which subjects replace
    selection = {"day": story["date"][:10], "category": story.pop("category", "")}
    return [{"story": story}, {"selection": selection}]
