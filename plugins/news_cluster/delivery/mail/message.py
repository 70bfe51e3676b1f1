"""Write a letter as a message."""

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

# Mail programs clip a long message, so the stories after these get one line each.
_IN_FULL = 30
_HEADLINES_IN_SUBJECT = 2
_HEADLINE_CHARACTERS = 100
# A folded List- header would be encoded, and then no program could read it.
_POLICY = SMTP.clone(cte_type="7bit", refold_source="none")


def room_in_a_message(_: Recipient, news: ClippingNews) -> int:
    return len(news.topics)


def compose(letter: Letter, sender: str, renderer: Renderer, now: datetime) -> EmailMessage:
    content, site, message = letter.content, renderer.site, EmailMessage(_POLICY)
    if isinstance(content, DatedEdition):
        template = "mail/edition"
        subject, context = _of_edition(content, renderer.words)
        context["page"] = content.url
    else:
        template = "mail/clipping"
        subject, context = _of_clipping(content, renderer.words)
        context["page"] = content.clipping.url or renderer.paths.FRONT
    # A headline is a stranger's text, and =? would start an encoded word.
    subject = " ".join(f"{site.name} · {subject}".replace("=?", "= ?").split())
    # The newer folding loses spaces between accented words.
    message.set_raw("Subject", Header(subject, "utf-8", header_name="Subject").encode())
    message["From"], message["To"] = sender, letter.recipient.address
    message["Date"] = format_datetime(now)
    message["Auto-Submitted"] = "auto-generated"
    context["stop_url"] = _add_list_headers(message, letter, sender, renderer)
    context["stop_address"] = parseaddr(sender)[1]
    context["site_url"] = site.url if site.url.startswith("http") else ""
    message.set_content(renderer.render(Body(f"{template}.txt", context)))
    message.add_alternative(renderer.render(Body(f"{template}.html", context)), subtype="html")
    if isinstance(content, ClippingNews) and not content.clipping.url:
        table = as_csv(content.clipping, renderer).encode()
        message.add_attachment(
            table,
            "text",
            "csv",
            filename=f"{letter.recipient.list_name}.csv",
            params={"charset": "utf-8"},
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


def _of_edition(edition: DatedEdition, words: Catalogue) -> tuple[str, dict[str, Any]]:
    """Its subject, and what its templates need."""
    first_cards = (edition.cards.top + edition.cards.quick)[:_HEADLINES_IN_SUBJECT]
    headlines = (card.story.headline.plain_within(_HEADLINE_CHARACTERS) for card in first_cards)
    subject = " · ".join(headlines)
    if edition.kind == WEEKLY:
        subject = f"{words.text('week_now')}: {subject}"
    return subject, {"title": edition.title, "notes": edition.notes, "edition": edition.cards}


def _of_clipping(news: ClippingNews, words: Catalogue) -> tuple[str, dict[str, Any]]:
    grown = sum(bool(topic.story.grown_from) for topic in news.topics)
    counts = {"new_stories": len(news.topics) - grown, "grown_stories": grown}
    summary = ", ".join(words.text(key, count) for key, count in counts.items() if count)
    title = f"{news.clipping.name}: {summary}"
    context = {
        "title": title,
        "clipping": news.clipping,
        "in_full": news.topics[:_IN_FULL],
        "others": news.topics[_IN_FULL:],
    }
    return f"{title} · {shorten(news.topics[0].matches.lead.title, _HEADLINE_CHARACTERS)}", context
