"""A feed's address, and the credentials in it that must never be shown."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from ..errors import Fault, FeedError
from .secrets import REDACTED, without_secret, without_tokens, without_word

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_USERINFO = re.compile(r"(?<=://)([^/?#]*)@")
_LOGIN_BY_NAME = re.compile(r"(?<=://)(?:[^/?#:@]*:|\$\{\w+\}:)?\$\{\w+\}:?@")
_SECRET_PARAMETER = re.compile(
    r"([?&](?:[\w-]*(?:token|secret|key|keyid|pass(?:wd|word)?|signature|credential)"
    r"|pwd?|auth|sig|jwt|hmac)=)([^&#]+)",
    re.I,
)


@dataclass(frozen=True)
class Address:
    template: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "Address":
        typed = text.strip().strip("<>")
        typed = re.sub(r"(?i)^feed:(//)?", "", typed).removeprefix("//")
        typed = re.sub(r"(?i)^(https?)(?::/(?!/)|//)", r"\1://", typed)  # a slip of the hand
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
            lambda match: match[0] if _VARIABLE.fullmatch(match[2]) else match[1] + REDACTED,
            without_tokens(_USERINFO.sub("", self.template, count=1)),
        )

    @property
    def has_secrets(self) -> bool:
        return self.public != self.template or bool(_VARIABLE.search(self.template))

    @property
    def has_bare_secret(self) -> bool:
        """Whether it holds a credential itself, and not only the ${NAME} of one."""
        return _LOGIN_BY_NAME.sub("", self.template) != self.public

    @property
    def variables(self) -> list[str]:
        return _VARIABLE.findall(self.template)

    def expanded(self) -> str:
        """The address to request, with each ${NAME} taken from the environment."""
        for name in self.variables:
            if not _value_of(name):
                raise FeedError(Fault.SETUP, f"the environment variable {name} is not set")
        return _VARIABLE.sub(lambda match: quote(_value_of(match[1]), safe=""), self.template)

    def scrub(self, text: str) -> str:
        """Blank this address's credentials out of `text`, as private feeds echo them."""
        for secret, is_certain in self._secrets():
            text = without_secret(text, secret, is_certain)
        return without_tokens(text)

    def scrub_prose(self, text: str) -> str:
        """The same for text that readers are shown, from which even a plain word must go."""
        text = self.scrub(text)
        for secret in (secret for secret, is_certain in self._secrets() if is_certain):
            text = without_word(text, secret)
        return text

    def _secrets(self) -> list[tuple[str, bool]]:
        """Each with whether it is surely a secret. Longest first, as one may hold another."""
        possible = [parameter[2] for parameter in _SECRET_PARAMETER.finditer(self.template)]
        certain = [_value_of(name) for name in self.variables]
        if userinfo := _USERINFO.search(self.template):
            user, _, password = userinfo[1].partition(":")
            possible.append(user)
            certain.append(password or user)
        secrets = {unquote(each): False for each in possible}
        secrets |= {form: True for each in certain for form in (each, unquote(each))}
        return sorted(secrets.items(), key=lambda pair: -len(pair[0]))


def _value_of(name: str) -> str:
    """A pasted secret often ends in a line break."""
    return os.environ.get(name, "").strip()
