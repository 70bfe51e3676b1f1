"""Turn one feed's body into plain-text items."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from w3lib.encoding import html_to_unicode

from ..addresses.hosts import host_of, outlet_domain, outlet_of
from ..addresses.links import clean_link, clean_picture, link_id
from ..config.sources import Source
from ..errors import FeedError
from ..model import FeedState, Item
from ..text import fingerprint, fold, one_line, read_alike, shorten
from . import boilerplate, limits
from .aggregators import Origin, home_of, own_origin, relayed_origin
from .dates import read_date
from .document import Document, Entry, Reading
from .json_feed import read_json_feed
from .markup import Fragment, headline, read_fragment
from .xml_feed import read_xml_feed

UNDATED_BACKLOG = 5
_MOST_UNDATED_NEWS = 30
_UNDATED_MEMORY = 200
_OLD_SAMPLE = 10
_SEPARATOR = r" (?:[-–—|·•»]|::) | ?｜ ?"


@dataclass(frozen=True)
class _Candidate:
    entry: Entry
    link: str
    date: datetime | None
    fragment: Fragment
    title: str
    relayed: Origin | None


def read_document(body: bytes, content_type: str, oldest: datetime) -> Document:
    _, text = html_to_unicode(content_type, body)
    if not text.strip():
        raise FeedError("content", "the answer is empty")
    if re.match(r"\s*\{", text):
        return read_json_feed(text)
    return read_xml_feed(text, oldest)


def read_items(
    document: Document, source: Source, state: FeedState, now: datetime, oldest: datetime
) -> Reading:
    """The items from `oldest` on, and the state with what was learned about the feed."""
    scrub = source.address.scrub
    if source.address.has_secrets:
        document = document.with_texts(scrub)
    lang = source.lang or _language(document.lang)
    feed_url = state.moved_to or source.url
    site = clean_link(document.site, feed_url)
    candidates = _candidates(document, site, site or feed_url, lang, oldest)
    home = home_of(site, [each.link for each in candidates if not each.relayed])
    texts = [boilerplate.pieces(each.fragment, each.title, each.link) for each in candidates]
    state = replace(
        state,
        title=shorten(scrub(headline(document.title)), 100),
        site=site,
        domain="" if source.aggregator or not home else outlet_of(home),
        boilerplate=boilerplate.learn(texts, state.boilerplate),
    )
    items, names = [], _outlet_names(state.title, candidates)
    for each, text, item_id in zip(candidates, texts, _ids(candidates), strict=True):
        summary = "" if each.relayed else boilerplate.summary(text, each.title, state.boilerplate)
        origin = each.relayed or own_origin(each.link, home, bool(summary))
        if source.aggregator and not origin.relayed:
            origin, summary = Origin(each.link, each.link, relayed=True), ""
        # Scrubbed again, as markup or an invisible character may have hidden a secret.
        summary = scrub(summary)
        title = scrub(_without_suffix(each.title, origin, names)) or shorten(one_line(summary), 100)
        if one_line(summary) == title:
            summary = ""
        if not title or (each.date and each.date < oldest):
            continue
        items.append(
            Item(
                id=item_id,
                url=origin.url,
                title=shorten(title, limits.TITLE_CHARACTERS),
                summary=shorten(summary, limits.SUMMARY_CHARACTERS),
                published=each.date,
                seen=now,
                publisher=shorten(scrub(origin.name), 60) or host_of(origin.home),
                domain=outlet_of(origin.home),
                feed=source.url,
                guid=fingerprint(source.url, each.entry.guid) if each.entry.guid else "",
                lang=source.lang or _language(each.entry.lang) or lang,
                relayed=origin.relayed,
                discussions=(origin.discussion,) if origin.discussion else (),
                image=clean_picture(each.entry.image or each.fragment.image, each.link),
            )
        )
    return _with_backlog_marked(items, state, now)


def _language(declared: str) -> str:
    tag = re.match(r"[A-Za-z-]{2,12}", declared.strip())
    return tag[0] if tag else ""


def _candidates(
    document: Document, site: str, base: str, lang: str, oldest: datetime
) -> list[_Candidate]:
    candidates, old = [], 0
    for entry in document.entries:
        link = clean_link(entry.link, base)
        date = read_date(entry.date, lang) or read_date(entry.updated, lang)
        is_old = bool(date and date < oldest)
        old += is_old
        if link and not (is_old and old > _OLD_SAMPLE):
            fragment = read_fragment(entry.html)
            relayed = relayed_origin(entry, link, fragment, site)
            link = relayed.url if relayed else link
            candidates.append(
                _Candidate(entry, link, date, fragment, headline(entry.title), relayed)
            )
    return candidates


def _ids(candidates: list[_Candidate]) -> list[str]:
    """An item is its link, except in feeds that give different entries one link."""
    at_link: dict[str, dict[str, datetime | None]] = defaultdict(dict)
    for each in candidates:
        at_link[each.link][each.title] = each.date
    shared = {
        link
        for link, dates in at_link.items()
        if len(dates) > 2
        or (len(dates) == 2 and (len(set(dates.values())) > 1 or not read_alike(*dates)))
    }
    return [
        fingerprint(link_id(each.link), each.title)
        if each.link in shared and not each.relayed
        else link_id(each.link)
        for each in candidates
    ]


def _outlet_names(feed_title: str, candidates: list[_Candidate]) -> list[str]:
    """What the feed may call itself: parts of its title, and an ending that every headline has."""
    endings = {re.split(_SEPARATOR, each.title)[-1] for each in candidates}
    is_shared = len(endings) == 1 and len({each.title for each in candidates}) > 1
    return [feed_title, *re.split(f"{_SEPARATOR}|: ", feed_title), *(endings if is_shared else ())]


def _without_suffix(title: str, origin: Origin, feed_names: list[str]) -> str:
    """Drop a final " - Publisher", but no other dash."""
    if origin.name:
        return re.sub(f"(?:{_SEPARATOR}){re.escape(origin.name)}$", "", title)
    names = [*feed_names, host_of(origin.home), outlet_domain(origin.home).partition(".")[0]]
    known = set(map(_letters, names)) - {""}
    for separator in list(re.finditer(_SEPARATOR, title))[-3:]:
        if _letters(title[separator.end() :]) in known:
            return title[: separator.start()]
    return title


def _letters(name: str) -> str:
    return re.sub(r"\W", "", fold(name)).removeprefix("the")


def _with_backlog_marked(items: list[Item], state: FeedState, now: datetime) -> Reading:
    """No date says when an undated item is old, so the feed's state remembers seeing it."""
    tomorrow = now + timedelta(days=1)
    undated = dict.fromkeys(i.id for i in items if not i.published or i.published > tomorrow)
    known = set(state.undated)
    new = [item_id for item_id in undated if item_id not in known]
    # With nothing in common with the last fetch, there is no telling news from backlog.
    is_flood = len(new) == len(undated) and len(new) > _MOST_UNDATED_NEWS
    is_first_sight = state.succeeded is None or is_flood
    taken = set(new[:UNDATED_BACKLOG] if is_first_sight else new)
    items = [replace(i, published=None) if i.published and i.published > now else i for i in items]
    departed = [item_id for item_id in state.undated if item_id not in undated]
    return Reading(
        replace(state, undated=(*undated, *departed[:_UNDATED_MEMORY])),
        tuple(items),
        backlog=frozenset(undated.keys() - taken),
    )
