"""Write a letter as a message."""

from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid, parseaddr
from typing import Any
from urllib.parse import quote

from ...config.schedule import WEEKLY, week_before
from ...site.render import Renderer
from ...site.spreadsheet import as_csv
from ...stories.recorded_edition import RecordedEdition
from ...text import shorten
from ...views.lasting_pages import digest_title, week_title
from ..due import ClippingNews, Letter

# Mail programs clip a long message, so the stories after these get one line each.
_IN_FULL = 30
_HEADLINES_IN_SUBJECT = 2
_HEADLINE_CHARACTERS = 100
# A folded List- header would be encoded, and then no program could read it.
_POLICY = SMTP.clone(cte_type="7bit", refold_source="none")


def compose(letter: Letter, sender: str, renderer: Renderer) -> EmailMessage | None:
    """None where there is nothing to send, as when all of an edition has been hidden."""
    content = letter.content
    if content is None:
        return None
    if isinstance(content, RecordedEdition):
        template = "mail/edition"
        subject, context = _of_edition(content, renderer)
    else:
        template = "mail/clipping"
        subject, context = _of_clipping(content, renderer)
    if not subject:
        return None
    message, config = EmailMessage(_POLICY), renderer.publication.config
    # A headline is a stranger's text, and =? would start an encoded word.
    subject = " ".join(f"{config.site_name} · {subject}".replace("=?", "= ?").split())
    # The newer folding loses spaces between accented words.
    message.set_raw("Subject", Header(subject, "utf-8", header_name="Subject").encode())
    message["From"], message["To"] = sender, letter.address
    message["Date"] = format_datetime(config.clock())
    message["Auto-Submitted"] = "auto-generated"
    context["stop_url"] = _add_list_headers(message, letter, sender, renderer)
    context["stop_address"] = parseaddr(sender)[1]
    context["site_url"] = renderer.site_url if renderer.site_url.startswith("http") else ""
    message.set_content(renderer.render(f"{template}.txt", **context))
    message.add_alternative(renderer.render(f"{template}.html", **context), subtype="html")
    if isinstance(content, ClippingNews) and content.clipping.profile.mail_only:
        table = as_csv(content.clipping, renderer).encode()
        message.add_attachment(
            table, "text", "csv", filename=f"{letter.list_name}.csv", params={"charset": "utf-8"}
        )
    return message


def _add_list_headers(
    message: EmailMessage, letter: Letter, sender: str, renderer: Renderer
) -> str:
    """Returns the address at which to stop the list. With no server, that is the sender's."""
    address, name = parseaddr(sender)[1], letter.list_name
    if isinstance(letter.content, ClippingNews):
        name = letter.content.clipping.profile.name
    domain = quote(address.rpartition("@")[2]).replace("%", "-")
    stop_url = f"mailto:{quote(address, '@')}?subject={quote(f'unsubscribe {name}')}"
    site_id = renderer.publication.contents.site.id
    message["Message-ID"] = make_msgid(domain=domain)
    message.set_raw("List-Id", f"<{letter.list_name}.{site_id}.{domain}>")
    message.set_raw("List-Unsubscribe", f"<{stop_url}>")
    return stop_url


def _of_edition(recorded: RecordedEdition, renderer: Renderer) -> tuple[str, dict[str, Any]]:
    """Its subject, and what its templates need."""
    publication, words = renderer.publication, renderer.words
    edition = recorded.shown(publication.by_id, publication.config)
    first_cards = (edition.top + edition.quick)[:_HEADLINES_IN_SUBJECT]
    titles = (card.story.translated_title or card.story.title for card in first_cards)
    subject = " · ".join(shorten(title, _HEADLINE_CHARACTERS) for title in titles)
    if any(card.story.translated_title for card in first_cards):
        subject = words.text("as_translated", text=subject)
    title = digest_title(recorded.day, renderer)
    notes = publication.config.notes.texts_of(recorded.day)
    if recorded.kind == WEEKLY:
        title, notes = week_title(week_before(recorded.day), renderer), ()
        subject = subject and f"{words.text('week_now')}: {subject}"
    context = {"edition": edition, "grown_from": recorded.grown_from}
    return subject, context | {"title": title, "notes": notes}


def _of_clipping(news: ClippingNews, renderer: Renderer) -> tuple[str, dict[str, Any]]:
    words, profile = renderer.words, news.clipping.profile
    grown = len(news.grown_from)
    counts = {"new_stories": len(news.topics) - grown, "grown_stories": grown}
    summary = ", ".join(words.text(key, count) for key, count in counts.items() if count)
    title = f"{profile.name}: {summary}"
    context = {
        "title": title,
        "news": news,
        "in_full": news.topics[:_IN_FULL],
        "others": news.topics[_IN_FULL:],
        "spans": profile.query.spans,
    }
    return f"{title} · {shorten(news.topics[0].matches.title, _HEADLINE_CHARACTERS)}", context
