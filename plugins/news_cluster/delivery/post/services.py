"""Hand posts to their services. The only user of Apprise."""

import json
import logging
import re
from functools import cache
from typing import Any

from ...errors import NewsClusterError
from ..channel import Failure, Obstacle
from .markups import BLUESKY, Markup, markup_for, with_links_apart

try:
    import apprise
except ImportError:
    raise NewsClusterError(
        'Posting needs the "post" extra. Run `news-cluster install --post`.'
    ) from None

# Its messages repeat addresses.
logging.getLogger("apprise").propagate = False

# Apprise would wait 4 s for an answer, and a post that it gives up on may still appear.
_SECONDS_TO_CONNECT, _SECONDS_TO_ANSWER = 30, 180
# These would have Apprise cut a post, change its words or send it again.
_FIXED = {"overflow": "upstream", "emojis": False, "retry": 0, "optional": False}
_STATUS = re.compile(r"error=(\d{3})\b")
_OBSTACLES = dict.fromkeys((401, 403, 404, 410), Obstacle.ADDRESS)
_OBSTACLES |= dict.fromkeys((400, 413, 422), Obstacle.LETTER)
_LINE = re.compile(r"(?:(.*?):\s*)??([\"']?)([a-z][a-z0-9]*://\S+?)\2", re.I)


class Service:
    """One channel on one service."""

    def __init__(self, settings: dict[str, Any]) -> None:
        asset = apprise.AppriseAsset(async_mode=False, service_timeout=0)
        settings = {key: value for key, value in settings.items() if key != "format"}
        if settings["schema"].startswith("matrix"):
            settings["hsreq"] = False  # a new room's id names no server, and must not be given one
        known = apprise.Apprise.instantiate(settings | _FIXED, asset, suppress_exceptions=False)
        self.name, self.targets = str(known.service_name), len(known)
        self.markup: Markup = markup_for(self.name, known.body_maxlen, known.resolve_format().value)
        known.socket_connect_timeout = _SECONDS_TO_CONNECT
        known.socket_read_timeout = _SECONDS_TO_ANSWER
        if self.name == BLUESKY:
            _add_links_for_bluesky(known)
        self._apprise = apprise.Apprise(known, asset=asset)

    def send(self, post: str) -> Failure | None:
        # Told of no format, Apprise leaves the text alone. Its HTML it adapts to each service.
        body_format = "html" if self.markup.format == "html" else None
        with self._apprise.notify(
            post, body_format=body_format, log_level=logging.WARNING
        ) as result:
            if result:
                return None
            statuses = _STATUS.findall(" ".join(entry.message for entry in result.logs()))
        if not statuses:
            return Failure(f"{self.name} could not be reached, or did not confirm the post")
        obstacle = _OBSTACLES.get(int(statuses[-1]), Obstacle.PASSING)
        return Failure(f"{self.name} answered {statuses[-1]}", obstacle)


@cache
def service_at(address: str) -> Service | None:
    """None if Apprise cannot use the address. Nothing is asked of any server yet."""
    try:
        return Service(apprise.plugins.url_to_dict(address))
    except Exception:  # each service checks its addresses in its own way
        return None


def read_post_line(line: str) -> tuple[str, list[str], list[str]]:
    """A line of NEWS_CLUSTER_POST_TO has the form `PROFILE: scheme://…`."""
    parts = _LINE.fullmatch(line)
    if not parts or "://" in (parts[1] or ""):
        return "", [], ["expected one address, such as ntfys://…, with a list's name before it."]
    name, address = parts[1] or "", parts[3]
    service = service_at(address)
    if not service:
        return name, [], ["Apprise cannot use this address. See docs/posts.md for the forms."]
    if service.targets > 1:  # if one of them failed, the others would get the post again
        return name, [], ["the address names several chats. Give each a line of its own."]
    return name, [address], []


def _add_links_for_bluesky(service: Any) -> None:
    """Bluesky shows a link only where the post lists it apart, which Apprise does not do."""
    fetch = service._fetch

    def with_links(url: str, payload: Any = None, **options: Any) -> Any:
        if url.endswith("createRecord"):
            request = json.loads(payload)
            text, links = with_links_apart(request["record"]["text"])
            facets = [
                {
                    "index": {"byteStart": start, "byteEnd": end},
                    "features": [{"$type": "app.bsky.richtext.facet#link", "uri": address}],
                }
                for start, end, address in links
            ]
            request["record"] |= {"text": text, "facets": facets}
            payload = json.dumps(request)
        return fetch(url, payload=payload, **options)

    service._fetch = with_links
