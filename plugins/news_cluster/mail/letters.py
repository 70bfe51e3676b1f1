"""Work out what is new to each recipient, and write it as a message."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid, parseaddr

from ..clippings.clip import Topic, clip
from ..config.profiles import DIGEST, Profile
from ..site.pages import digest_title
from ..site.render import Renderer
from .ledger import Ledger, Sent

# Mail programs clip a long message, so the stories after these get one line each.
_IN_FULL = 30


@dataclass(frozen=True)
class Letter:
    list_name: str
    number: int  # the recipient's place in the list, which is how messages name them
    address: str
    profile: Profile | None
    topics: list[Topic]  # none when there is nothing new
    sent: Sent  # the ledger's row once it is delivered


def letters(
    renderer: Renderer, recipients: Mapping[str, list[str]], ledger: Ledger
) -> Iterator[Letter]:
    publication = renderer.publication
    profiles = [profile for profile in publication.config.profiles if profile.slug in recipients]
    digest = tuple(
        Topic(card.story, card.story, 0, 0, card.related) for card in publication.front.top
    )
    lists: list[tuple[str, Profile | None, tuple[Topic, ...]]] = [(DIGEST, None, digest)]
    for clipping in clip(profiles, publication.every_story, publication.config, publication.now):
        lists.append((clipping.profile.slug, clipping.profile, clipping.stories))
    for name, profile, topics in lists:
        for number, address in enumerate(recipients.get(name, []), 1):
            before = ledger.of(name, address)
            if profile is None and before.day == str(publication.today):
                continue  # the digest is daily, however often the site is built
            known = set(before.items)
            # By its items, which stay with a story through any merge.
            new = [t for t in topics if known.isdisjoint(item.id for item in t.story.items)]
            known.update(topic.matches.lead.id for topic in new)
            sent = Sent(
                before.id, str(publication.today) if new else before.day, tuple(sorted(known))
            )
            yield Letter(name, number, address, profile, new, sent)


def compose(letter: Letter, sender: str, renderer: Renderer) -> EmailMessage:
    """No header holds any feed's text."""
    publication, profile = renderer.publication, letter.profile
    count = renderer.words.text("new_stories", len(letter.topics))
    title = f"{profile.name}: {count}" if profile else digest_title(publication.today, renderer)
    message = EmailMessage(SMTP.clone(cte_type="7bit"))
    message["Subject"] = f"{publication.config.site_name} · {title}"
    message["From"], message["To"] = sender, letter.address
    message["Date"] = format_datetime(publication.config.clock())
    message["Message-ID"] = make_msgid(domain=parseaddr(sender)[1].rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    context = {
        "title": title,
        "topics": letter.topics[:_IN_FULL],
        "others": letter.topics[_IN_FULL:],
        "spans": profile.query.spans if profile else lambda _: [],
        "site_url": renderer.site_url if renderer.site_url.startswith("http") else "",
    }
    message.set_content(renderer.render("mail.txt", **context))
    message.add_alternative(renderer.render("mail.html", **context), subtype="html")
    return message
