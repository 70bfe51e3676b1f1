"""Recognise an aggregator's entry by its shape, whatever its host. A bare link is not enough."""

import re
from dataclasses import dataclass

from ..addresses.hosts import is_feed_service
from ..addresses.links import clean_link
from ..languages.word_lists import of_every_language
from ..publishers.domains import same_outlet
from .document import Entry
from .markup import Fragment, headline

_COMMENTS = of_every_language("feeds.toml").pattern("comments")
_COMMENTS_LABEL = re.compile(rf"\W*(\d+ )?{_COMMENTS}\W*", re.I)
_WORDS_OF_A_POST = 25
_THREAD_LINE = re.compile(r"\bComments URL: (\S+)")
_POINTS_WORD = of_every_language("feeds.toml").pattern("points")
_POINTS = re.compile(
    rf"\b{_POINTS_WORD}: (\d{{1,6}})\b|(?<![^ (\[])(\d{{1,6}}) {_POINTS_WORD}\b(?!:)", re.I
)


@dataclass(frozen=True)
class Relay:
    """Another outlet's report, as an aggregator passes it on."""

    url: str
    outlet_url: str  # an address on that outlet's site
    name: str = ""
    discussion: str = ""


def relay_in(entry: Entry, link: str, fragment: Fragment, home_page: str) -> Relay | None:
    """`home_page` is the one that the feed declares."""
    anchors = [(label, clean_link(target, link)) for label, target in fragment.links]
    labelled = dict(anchors)
    if labelled.get("[link]") and any(label[:1] == "[" and url == link for label, url in anchors):
        article = labelled["[link]"]  # Reddit's shape, where the entry's link is its thread
        return None if same_outlet(article, link) else Relay(article, article, discussion=link)
    is_outside = not (home_page and same_outlet(home_page, link)) and not is_feed_service(link)
    thread = _thread(entry, link, fragment, anchors, home_page)
    if thread and is_outside and not same_outlet(thread, link):
        return Relay(link, link, discussion=thread)
    outlet, name = clean_link(entry.source_url, ""), headline(entry.source_name)
    is_only_a_pointer = name and (headline(entry.title).endswith(name) or entry.title in labelled)
    if outlet and is_only_a_pointer and not same_outlet(outlet, link):
        return Relay(link, outlet, name)  # Google News, whose links stay on its own site
    if name and is_outside and home_page and same_outlet(entry.link, home_page):
        return Relay(link, link, name)  # a search engine, whose click counter was unwrapped
    return None


def points_in(fragment: Fragment) -> int:
    """The votes that an aggregator's entry says it has, as in "Points: 92" or "92 points"."""
    found = _POINTS.search(" ".join(fragment.blocks))
    return int(found[1] or found[2]) if found else 0


def _thread(
    entry: Entry, link: str, fragment: Fragment, anchors: list[tuple[str, str]], home_page: str
) -> str:
    """Where the entry is discussed, as Hacker News and Lobsters give it."""
    threads = []
    # A link blog has comments too, but under a text of its own, and at an anchor on its post.
    if len(" ".join(fragment.blocks).split()) < _WORDS_OF_A_POST:
        threads = [clean_link(entry.comments, link)]
        threads += [url for label, url in anchors if _COMMENTS_LABEL.fullmatch(label)]
        threads = [url for url in threads if not url.endswith(("#comments", "#respond"))]
    threads += [clean_link(url, "") for url in _THREAD_LINE.findall(" ".join(fragment.blocks))]
    if (
        len(anchors) == 1
        and fragment.blocks == (anchors[0][0],)
        and same_outlet(anchors[0][1], home_page)
    ):
        threads.append(anchors[0][1])
    return next(filter(None, threads), "")
