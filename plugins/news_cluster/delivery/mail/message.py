"""Write a letter as a message."""

import quopri
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, parseaddr
from typing import Any
from urllib.parse import quote

from ...config.schedule import WEEKLY
from ...languages.catalogue import Catalogue
from ...site.render import Renderer
from ...site.spreadsheet import as_csv
from ...text import fingerprint, shorten
from ...views.editions import DatedEdition
from ...views.page import Body
from ..due import ClippingNews, Letter
from ..recipients import Recipient

_MOST_BYTES = 95_000  # Gmail cuts the HTML at about 102 kB, and with it how to stop the mail
_IN_FULL = 20  # a clipping's stories after these get one line each
_HEADLINES_IN_SUBJECT = 2
_HEADLINE_CHARACTERS = 100
# A folded List- header would be encoded, and then no program could read it.
_POLICY = SMTP.clone(cte_type="7bit", refold_source="none")


@dataclass(frozen=True)
class _Draft:
    template: str
    subject: str
    stories: int
    with_first: Callable[[int], dict[str, Any]]  # the template's variables, for so many stories
    table: bytes = b""  # a private profile's spreadsheet


def room_in_a_message(_: Recipient, news: ClippingNews) -> int:
    return len(news.topics)


def compose(letter: Letter, sender: str, renderer: Renderer, now: datetime) -> EmailMessage:
    content, site, message = letter.content, renderer.site, EmailMessage(_POLICY)
    if isinstance(content, DatedEdition):
        draft = _of_edition(content, renderer.words)
    else:
        draft = _of_clipping(content, renderer)
    # A headline is a stranger's text, and =? would start an encoded word.
    subject = " ".join(f"{site.name} · {draft.subject}".replace("=?", "= ?").split())
    # The newer folding loses spaces between accented words.
    message.set_raw("Subject", Header(subject, "utf-8", header_name="Subject").encode())
    message["From"], message["To"] = sender, letter.recipient.address
    message["Date"] = format_datetime(now)
    message["Auto-Submitted"] = "auto-generated"
    around = {
        "stop_url": _add_list_headers(message, letter, sender, renderer),
        "stop_address": parseaddr(sender)[1],
        "site_url": site.url if site.url.startswith("http") else "",
        "has_table": bool(draft.table),
    }

    def body(count: int, suffix: str) -> str:
        variables = draft.with_first(count) | around | {"left_out": draft.stories - count}
        return renderer.render(Body(f"{draft.template}.{suffix}", variables))

    count = draft.stories
    while count > 1 and len(quopri.encodestring(body(count, "html").encode())) > _MOST_BYTES:
        count = count * 9 // 10
    message.set_content(body(count, "txt"))
    message.add_alternative(body(count, "html"), subtype="html", cte="quoted-printable")
    if draft.table:
        name = f"{letter.recipient.list_name}.csv"
        message.add_attachment(
            draft.table, "text", "csv", filename=name, params={"charset": "utf-8"}
        )
    return message


def _add_list_headers(
    message: EmailMessage, letter: Letter, sender: str, renderer: Renderer
) -> str:
    """Returns the address at which to stop the list. With no server, that is the sender's."""
    address, name = parseaddr(sender)[1], letter.recipient.list_name
    if isinstance(letter.content, ClippingNews):
        name = letter.content.clipping.name
    domain = quote(address.rpartition("@")[2]).replace("%", "-")
    stop_url = f"mailto:{quote(address, '@')}?subject={quote(f'unsubscribe {name}')}"
    site_id = renderer.site.id
    # A message that has to be tried again keeps its id, so mail programs show it once.
    named = (site_id, letter.recipient.list_name, letter.recipient.address.lower(), letter.key)
    message.set_raw("Message-ID", f"<{letter.key}.{fingerprint(*named)}@{domain}>")
    message.set_raw("List-Id", f"<{letter.recipient.list_name}.{site_id}.{domain}>")
    message.set_raw("List-Unsubscribe", f"<{stop_url}>")
    return stop_url


def _of_edition(edition: DatedEdition, words: Catalogue) -> _Draft:
    top, quick = edition.cards.top, edition.cards.quick
    first_cards = (top + quick)[:_HEADLINES_IN_SUBJECT]
    headlines = (card.story.headline.plain_within(_HEADLINE_CHARACTERS) for card in first_cards)
    subject = " · ".join(headlines)
    if edition.kind == WEEKLY:
        subject = f"{words.text('week_now')}: {subject}"

    def with_first(count: int) -> dict[str, Any]:
        cards = replace(edition.cards, top=top[:count], quick=quick[: max(count - len(top), 0)])
        return {
            "title": edition.title,
            "notes": edition.notes,
            "edition": cards,
            "page": edition.url,
        }

    return _Draft("mail/edition", subject, len(top + quick), with_first)


def _of_clipping(news: ClippingNews, renderer: Renderer) -> _Draft:
    clipping, topics = news.clipping, news.topics
    title = news.title(renderer.words)

    def with_first(count: int) -> dict[str, Any]:
        return {
            "title": title,
            "clipping": clipping,
            "in_full": topics[:count][:_IN_FULL],
            "others": topics[_IN_FULL:count],
            "page": clipping.url or renderer.paths.FRONT,
        }

    subject = f"{title} · {shorten(topics[0].matches.lead.title, _HEADLINE_CHARACTERS)}"
    table = b"" if clipping.url else as_csv(clipping, renderer).encode()
    return _Draft("mail/clipping", subject, len(topics), with_first, table)
