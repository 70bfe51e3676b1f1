"""Work out whose report an entry is: the feed's own, or one that an aggregator passes on."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..addresses.hosts import (
    host_of,
    is_address_literal,
    is_click_counter,
    outlet_domain,
    registered_domain,
    same_site,
)
from ..addresses.links import clean_link
from .document import Entry
from .markup import Fragment, headline

_COMMENTS_LABEL = re.compile(r"\W*(\d+ )?(comments?|discuss(ion)?|comentários)\W*", re.I)


@dataclass(frozen=True)
class Origin:
    url: str
    home: str  # an address on the outlet's own site
    relayed: bool = False
    name: str = ""
    discussion: str = ""


def home_of(site: str, links: Sequence[str]) -> str:
    """The feed's own site. What it declares may be only the service that hosts the feed."""
    links = [link for link in links if not is_click_counter(link)]
    domains = Counter(map(registered_domain, links))
    declared = site and not is_address_literal(host_of(site))
    if not links or (declared and any(same_site(site, link) for link in links)):
        return site
    domain, count = min(domains.items(), key=lambda pair: (-pair[1], pair[0]))
    if count <= len(links) / 2:
        return site
    own = [link for link in links if registered_domain(link) == domain]
    return own[0] if len(set(map(outlet_domain, own))) == 1 or not declared else ""


def relayed_origin(entry: Entry, link: str, fragment: Fragment, site: str) -> Origin | None:
    """Recognise an aggregator's entry by its shape, whatever its host."""
    anchors = [(label, clean_link(target, link)) for label, target in fragment.links]
    labelled = dict(anchors)
    if labelled.get("[link]") and any(label[:1] == "[" and url == link for label, url in anchors):
        article = labelled["[link]"]
        return None if same_site(article, link) else Origin(article, article, True, "", link)
    threads = [clean_link(entry.comments, link)]
    if len(" ".join(fragment.blocks).split()) < 25:
        threads += [url for label, url in anchors if _COMMENTS_LABEL.fullmatch(label)]
    threads += [url for label, url in anchors if f"Comments URL: {label}" in fragment.blocks]
    if len(anchors) == 1 and fragment.blocks == (anchors[0][0],) and same_site(anchors[0][1], site):
        threads.append(anchors[0][1])
    thread = next(filter(None, threads), "")
    if thread and not same_site(thread, link) and not (site and same_site(site, link)):
        return Origin(link, link, True, "", thread)
    outlet, name = clean_link(entry.source_url, ""), headline(entry.source_name)
    is_only_a_pointer = name and (headline(entry.title).endswith(name) or entry.title in labelled)
    if outlet and is_only_a_pointer and not same_site(outlet, link):
        return Origin(link, outlet, True, name)
    return None


def own_origin(link: str, home: str, has_text: bool) -> Origin:
    if not home or is_address_literal(host_of(home)):
        return Origin(link, link)
    if is_click_counter(link) or f".{outlet_domain(link)}".endswith(f".{outlet_domain(home)}"):
        return Origin(link, home)
    if same_site(link, home) or registered_domain(link) == registered_domain(home):
        return Origin(link, link)
    # A link blog's comment is its own; a bare link elsewhere only passes that report on.
    return Origin(link, home) if has_text else Origin(link, link, relayed=True)
