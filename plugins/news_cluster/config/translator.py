"""The language model that translates, at an address that speaks OpenAI's protocol."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ..text import fingerprint
from . import values
from .tables import Table

SETTING = "NEWS_CLUSTER_TRANSLATOR"
KEY_VARIABLE = "NEWS_CLUSTER_TRANSLATOR_KEY"
_ENDPOINT = "/chat/completions"


@dataclass(frozen=True)
class Translator:
    url: str  # of the endpoint itself
    model: str
    seconds: float = 120  # for all of a run's requests
    options: Mapping[str, object] = field(default_factory=dict)  # further fields of a request

    @property
    def setup(self) -> str:
        """A fingerprint of all that could change a reply."""
        return fingerprint(self.url, self.model, json.dumps(self.options, sort_keys=True))


def read_translator(value: object) -> Translator:
    if not isinstance(value, Mapping):
        raise ValueError(
            'must be a dict, such as {"url": "http://localhost:11434/v1", "model": "…"}'
        )
    if re.search(r"key['\"]:", str(value), re.I):
        raise ValueError(f"must not hold the key. Put that in the environment, as {KEY_VARIABLE}")
    checks: dict[str, values.Check] = {
        "url": _endpoint,
        "model": values.text,
        "seconds": values.number(0.1, 600),
        "options": _options,
    }
    return Translator(**Table("translator", value, SETTING).checked(checks, ("url", "model")))


def _endpoint(value: object) -> str:
    address = urlsplit(values.text(value))
    if address.scheme not in ("http", "https") or not address.hostname:
        raise ValueError("must be an address, such as http://localhost:11434/v1")
    if address.port == 0:  # reading it also refuses one that is no number
        raise ValueError("has no valid port")
    if "@" in address.netloc or re.search("key|token", address.query, re.I):
        raise ValueError(f"must have no login or key. A key goes in {KEY_VARIABLE}")
    path = address.path.rstrip("/").removesuffix(_ENDPOINT) + _ENDPOINT
    return address._replace(path=path, fragment="").geturl()


def _options(value: object) -> dict[str, object]:
    try:
        return {**json.loads(json.dumps(value))}
    except TypeError:
        raise ValueError('must be a dict, such as {"temperature": 0}') from None
