"""A feed's address, and the credentials in it that must never be shown."""

import os
import re
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import quote, unquote, urlsplit

from ..errors import FeedError

REDACTED = "REDACTED"
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_USERINFO = re.compile(r"(?<=://)([^/?#]*)@")
_SECRET_PARAMETER = re.compile(
    r"([?&](?:[\w-]*(?:token|secret|key|pass(?:wd|word)?)|pwd?|auth|sig|signature)=)([^&#]+)", re.I
)
# Anything shorter would also blank ordinary numbers and words out of the news.
_SHORTEST_SCRUBBED = 6


@dataclass(frozen=True)
class Address:
    template: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "Address":
        typed = text.strip().strip("<>")
        typed = re.sub(r"(?i)^feed:(//)?", "", typed).removeprefix("//")
        url = typed if re.match(r"(?i)[a-z][a-z0-9+.-]*://", typed) else f"https://{typed}"
        try:
            parts = urlsplit(url)
            host = parts.hostname or ""
            valid = parts.port != 0 and re.fullmatch(r"[\w:${}-]+(\.[\w${}-]+)*\.?", host)
        except ValueError:
            valid = False
        bare_word = url != typed and not re.search(r"[.:]|localhost", typed.split("/")[0])
        if not valid or bare_word or parts.scheme not in ("http", "https") or "http:/" in host:
            raise ValueError("must be an http(s) address, such as https://example.com/feed.xml")
        return cls(parts.geturl().partition("#")[0])

    @property
    def public(self) -> str:
        """The form for the site, the archive and the log."""
        return _SECRET_PARAMETER.sub(
            lambda found: found[0] if _VARIABLE.fullmatch(found[2]) else found[1] + REDACTED,
            _USERINFO.sub("", self.template, count=1),
        )

    @property
    def has_secrets(self) -> bool:
        return self.public != self.template or bool(_VARIABLE.search(self.template))

    def expanded(self) -> str:
        """The address to request, with each ${NAME} taken from the environment."""
        for name in _VARIABLE.findall(self.template):
            if not os.environ.get(name):
                raise FeedError("setup", f"the environment variable {name} is not set")
        return _VARIABLE.sub(lambda found: quote(os.environ[found[1]], safe=""), self.template)

    def scrub(self, text: str) -> str:
        """Blank this address's credentials out of `text`: private feeds echo them in links."""
        secrets = {os.environ.get(name, "") for name in _VARIABLE.findall(self.template)}
        secrets |= {unquote(found[2]) for found in _SECRET_PARAMETER.finditer(self.template)}
        if userinfo := _USERINFO.search(self.template):
            secrets.add(unquote(userinfo[1].split(":", 1)[-1]))
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= _SHORTEST_SCRUBBED:
                text = _spellings(secret).sub(REDACTED, text)
        return text


@cache
def _spellings(secret: str) -> re.Pattern[str]:
    """The secret however it is escaped. One that could be a word counts only as a URL's value."""

    def forms(character: str) -> str:
        encoded = "".join(f"%(?:25)?{byte:02x}" for byte in character.encode())
        escaped = "" if character.isalnum() else r"|&#?\w+;"
        return f"(?:{re.escape(character)}|(?i:{encoded}){escaped})"

    is_word = secret.isalpha() and secret[1:].islower() and len(secret) < 16
    return re.compile("(?<==)" * is_word + "".join(map(forms, secret)))
