"""Turn one feed's body into plain-text listings."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from w3lib.encoding import html_to_unicode

from ..addresses.hosts import host_of, is_feed_service
from ..addresses.links import clean_link, clean_picture
from ..config.sources import Source
from ..errors import Fault, FeedError
from ..model import ADVERT, FeedState
from ..publishers.credit import Credit, own_credit, relayed_credit
from ..publishers.domains import outlet_of
from ..publishers.home import Homes
from ..text import Keywords, fingerprint, one_line, shorten
from . import boilerplate, limits
from .agencies import Agency, agency_named, without_dateline, without_desk_marks
from .aggregators import Relay, points_in, relay_in
from .dates import LocalTime
from .document import Document, Entry, Listing, Reading
from .json_feed import read_json_feed
from .markup import Fragment, closed_up, headline, read_fragment
from .openings import without_header
from .promotion import paid_for, promotion_of
from .redating import old_marks_after, redated
from .suffixes import own_names, without_suffix
from .truncation import cut_descriptions, marked_as_cut
from .xml_feed import read_xml_feed

_OLD_SAMPLE = 10
_UTC = LocalTime()


@dataclass(frozen=True)
class _Candidate:
    """An entry that leads somewhere, with its parts parsed."""

    entry: Entry
    link: str
    date: datetime | None
    fragment: Fragment
    title: str
    relay: Relay | None


def read_document(body: bytes, content_type: str, oldest: datetime) -> Document:
    # Servers say UTF-8 by default, also of a feed that rightly declares another encoding.
    _, text = html_to_unicode(None if "utf-8" in content_type.lower() else content_type, body)
    if not text.strip():
        raise FeedError(Fault.CONTENT, "the answer is empty")
    if re.match(r"\s*\{", text):
        return read_json_feed(text)
    return read_xml_feed(text, oldest)


def read_listings(
    document: Document,
    source: Source,
    state: FeedState,
    oldest: datetime,
    homes: Homes,
    exclude: Sequence[Keywords] = (),
    local_time: LocalTime = _UTC,
) -> Reading:
    """The entries from `oldest` on that are not excluded, and what was learned about the feed."""
    if source.address.has_secrets:
        document = document.with_texts(source.address.scrub)
    if _numbers_by_position(document):
        document = replace(document, entries=tuple(replace(e, guid="") for e in document.entries))
    lang = source.lang or _language(source.address.scrub_prose(document.lang))
    feed_url = state.moved_to or source.url
    home_page = clean_link(document.home_page, feed_url)
    dates = local_time.dates(document.entries, lang)
    dated = zip(document.entries, dates, strict=True)
    candidates = _candidates(dated, source, home_page, home_page or feed_url, oldest)
    own_links = [each.link for each in candidates if not each.relay]
    texts = [boilerplate.pieces(each.fragment, each.title, each.link) for each in candidates]
    # An aggregator may well bring up an old page, under the date of its own post.
    posts = [("" if each.relay else each.link, each.date) for each in candidates]
    dated_anew = redated(posts, state.old_posts)
    state = replace(
        state,
        old_posts=old_marks_after(posts, state.old_posts, local_time.now),
        title=shorten(source.address.scrub_prose(headline(document.title)), 100),
        site=home_page,
        newest=max(filter(None, dates), default=None) if all(dates) else None,
        domain=homes.of(feed_url, state.domain, home_page, own_links),
        boilerplate=boilerplate.learn(texts, state.boilerplate),
    )
    names = own_names(state.title, [each.title for each in candidates])
    cut = cut_descriptions([entry.html for entry in document.entries])
    listings, excluded = [], 0
    paid = paid_for([each.fragment for each in candidates])
    for candidate, text, is_paid, is_redated in zip(
        candidates, texts, paid, dated_anew, strict=True
    ):
        if is_redated or (candidate.date and candidate.date < oldest):
            continue
        listing = _listing(candidate, text, source, state, names, lang, candidate.entry.html in cut)
        if any(exclude) and _is_excluded(candidate, text, listing, state, exclude):
            excluded += 1
        elif listing.title:
            listings.append(replace(listing, promotion=_promotion(candidate, is_paid)))
    return Reading(state, tuple(dict.fromkeys(listings)), excluded)  # some have an entry twice


def _promotion(candidate: _Candidate, is_paid: bool) -> str:
    if candidate.relay:  # an aggregator's text and categories are not the outlet's
        return promotion_of(candidate.title, candidate.link)
    filed = candidate.entry.filed_as
    if is_paid or filed == ADVERT:
        return ADVERT
    return promotion_of(candidate.title, candidate.link, candidate.fragment) or filed


def _is_excluded(
    candidate: _Candidate,
    text: list[str],
    listing: Listing,
    state: FeedState,
    exclude: Sequence[Keywords],
) -> bool:
    """A label such as "Sponsored" is just what cleaning takes off a headline or a text."""
    forms = [listing.text, candidate.title]
    if not candidate.relay:
        kept = boilerplate.summary(text, candidate.title, state.boilerplate)
        forms += boilerplate.labels(candidate.fragment, kept)
    return any(keywords.count(form) for keywords in exclude for form in forms)


def _numbers_by_position(document: Document) -> bool:
    """Whether the guids count the entries from the top, and so pass from one to the next."""
    guids = [entry.guid.strip() for entry in document.entries]
    first = re.fullmatch(r"(.*\D)?0*([01])", guids[0]) if guids else None
    if not first:
        return False
    prefix, start = first[1] or "", int(first[2])
    numbers = (guid.removeprefix(prefix).lstrip("0") or "0" for guid in guids)
    is_counted = all(number == str(place) for place, number in enumerate(numbers, start))
    # One entry shows no habit, unless its guid is nothing but the number.
    return is_counted and (len(guids) > 1 or not prefix)


def _author(
    entry: Entry, agency: Agency | None, credit: Credit, scrub: Callable[[str], str]
) -> Credit | None:
    """The agency that the text or the byline names, or else the outlet in RSS's <source>."""
    source_name, source_url = headline(entry.source_name), clean_link(entry.source_url, "")
    if agency := agency or agency_named(entry.agency) or agency_named(source_name):
        author = Credit(agency.domain, agency.name)
    elif source_url and not is_feed_service(source_url):
        author = relayed_credit(source_url, shorten(scrub(source_name), 60))
    else:
        return None
    return None if outlet_of(author.domain) == outlet_of(credit.domain) else author


def _lasting(guid: str, link: str) -> str:
    """Without the counter by which some feeds number an article's revisions."""
    return guid if "#" in link else re.sub(r"^(https?://[^#]+)#\d{1,3}$", r"\1", guid)


def _language(declared: str) -> str:
    tag = re.match(r"[A-Za-z-]{2,12}", declared.strip())
    return tag[0] if tag else ""


def _candidates(
    dated: Iterable[tuple[Entry, datetime | None]],
    source: Source,
    home_page: str,
    base: str,
    oldest: datetime,
) -> list[_Candidate]:
    """A few old entries are among them, as they still show the feed's habits."""
    candidates, old = [], 0
    for entry, date in dated:
        link = clean_link(entry.link, base)
        is_old = bool(date and date < oldest)
        old += is_old
        if not link or (is_old and old > _OLD_SAMPLE):
            continue
        fragment = read_fragment(entry.html)
        relay = relay_in(entry, link, fragment, home_page)
        if source.aggregator and not relay:
            relay = Relay(link, link)
        link = relay.url if relay else link
        candidates.append(_Candidate(entry, link, date, fragment, headline(entry.title), relay))
    return candidates


def _listing(
    candidate: _Candidate,
    text: list[str],
    source: Source,
    state: FeedState,
    names: list[str],
    lang: str,
    is_cut: bool,
) -> Listing:
    # Scrubbed once more as plain text, since markup may have split a secret.
    entry, relay, scrub = candidate.entry, candidate.relay, source.address.scrub_prose
    if relay:
        summary = ""  # the aggregator's text is not the outlet's
        credit = relayed_credit(relay.outlet_url, shorten(scrub(relay.name), 60))
        names, author = [relay.name] if relay.name else names, None
    else:
        summary = scrub(boilerplate.summary(text, candidate.title, state.boilerplate))
        summary, agency = without_dateline(without_header(summary, candidate.date))
        summary = closed_up(summary, lang)
        credit = own_credit(candidate.link, state.domain, has_text=bool(summary))
        author = _author(entry, agency, credit, scrub)
    title = without_desk_marks(without_header(candidate.title, candidate.date))
    title = scrub(without_suffix(title, names, credit.domain))
    title = title or shorten(one_line(summary), 100)
    if one_line(summary) == title:
        summary = ""
    elif is_cut:
        summary = marked_as_cut(summary)
    return Listing(
        feed=source.url,
        url=candidate.link,
        title=shorten(title, limits.TITLE_CHARACTERS),
        summary=shorten(summary, limits.SUMMARY_CHARACTERS),
        date=candidate.date,
        credit=credit,
        guid=fingerprint(source.url, _lasting(entry.guid, entry.link)) if entry.guid else "",
        lang=source.lang or _language(scrub(entry.lang)) or lang,
        image=clean_picture(entry.image or candidate.fragment.image, candidate.link),
        discussion=relay.discussion if relay else "",
        author=author,
        aggregator=host_of(relay.discussion or state.site or source.url) if relay else "",
        points=points_in(candidate.fragment) if relay else 0,
    )
