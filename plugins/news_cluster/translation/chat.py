"""Requests to the model, and its replies as numbered lines."""

import json
import os
import re
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from ..addresses.secrets import without_secret
from ..config.translator import KEY_VARIABLE, Translator
from ..errors import FeedError
from ..feeds.download import Request, Response, post
from ..feeds.markup import tidy
from ..feeds.network import Network
from ..feeds.schedule import pause_asked
from ..text import one_line

_THINKING = re.compile(r"\A.*</think>|\A\s*<think>.*", re.S)
_NUMBERED = re.compile(r"\s*\**([0-9]{1,3})[.):]\**\s+(.*)")
_MOST_CHARACTERS = 50_000
_ADVICE = {
    400: "the model's name or an option may be wrong",
    401: f"the key in {KEY_VARIABLE} is missing or wrong",
    403: f"the key in {KEY_VARIABLE} may not use this model",
    404: "the address or the model's name is wrong",
    413: "it asks for fewer or smaller requests",
    429: "it asks for fewer requests",
}
_OUT_OF_TOKENS = (
    "the model ran out of tokens, as one that reasons first may. Give it more, or less reasoning, "
    'with "options" such as {"max_completion_tokens": 8000, "reasoning_effort": "low"}'
)


class ChatError(Exception):
    """The server gave no reply. The message has none of its words, which may quote the key."""

    def __init__(self, message: str, pause: timedelta | None = None) -> None:
        super().__init__(message)
        self.pause = pause  # for which it asks to be left alone


class UselessReplyError(Exception):
    """The model was paid for a reply of which nothing can be used."""


class Chat:
    """One run's requests, which share a deadline."""

    def __init__(self, translator: Translator) -> None:
        self._translator, self._key = translator, os.environ.get(KEY_VARIABLE, "").strip()
        self._deadline = time.monotonic() + translator.seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def ask(self, instructions: str, texts: Sequence[str]) -> list[str]:
        """A reply for each text, which may be empty. There are fewer if they were cut off."""
        numbered = "\n".join(f"{n}. {one_line(text)}" for n, text in enumerate(texts, 1))
        messages = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": numbered},
        ]
        content, reason = _content_of(self._answer_to(messages).body)
        lines = _THINKING.sub("", content[:_MOST_CHARACTERS]).split("\n")
        is_cut = reason in ("length", "content_filter") or len(content) > _MOST_CHARACTERS
        replies = _numbered(lines[:-1] if is_cut else lines)
        numbers = [number for number, _ in replies]
        if not numbers and reason == "length":
            raise UselessReplyError(_OUT_OF_TOKENS)
        if not content.strip():
            raise UselessReplyError("the model declined to reply")
        if not numbers or numbers != sorted(set(numbers) & set(range(1, len(texts) + 1))):
            raise UselessReplyError("the reply is not numbered in order")
        by_number = {n: without_secret(tidy(text), self._key, True) for n, text in replies}
        return [by_number.get(n + 1, "") for n in range(numbers[-1] if is_cut else len(texts))]

    def _answer_to(self, messages: list[dict[str, str]]) -> Response:
        """A pause that is asked for is waited out once, if there is time."""
        response = self._post(messages)
        pause = _pause_in(response)
        if pause and 2 * pause.total_seconds() < self.seconds_left:
            time.sleep(pause.total_seconds())
            response = self._post(messages)
        if 300 <= response.status < 400:
            raise ChatError(f"HTTP {response.status}: it redirects, which is not followed")
        if response.status != 200:
            advice = _ADVICE.get(response.status, "it failed")
            raise ChatError(f"HTTP {response.status}: {advice}", _pause_in(response))
        return response

    def _post(self, messages: list[dict[str, str]]) -> Response:
        translator, key = self._translator, self._key
        if not re.fullmatch(r"[!-~]*", key):
            raise ChatError(f"{KEY_VARIABLE} has a space or a character that no key has")
        headers = {"Content-Type": "application/json", "Accept": "application/json"}
        if key:
            headers["Authorization"] = f"Bearer {key}"
        # Only the fields that every server takes. Some refuse even a temperature.
        fields = {"model": translator.model, "messages": messages, "stream": False}
        body = json.dumps({**translator.options, **fields}).encode()
        seconds = max(0.1, round(self.seconds_left, 1))
        try:
            return post(Request(translator.url, headers), body, seconds, Network())
        except FeedError as error:
            raise ChatError(str(error)) from None


def _pause_in(response: Response) -> timedelta | None:
    if response.status == 200 or "retry-after" not in response.headers:
        return None
    return pause_asked(response.headers, datetime.now(UTC))


def _content_of(body: bytes) -> tuple[str, object]:
    """A completion's text, and why it ended."""
    try:
        choice = json.loads(body)["choices"][0]
        content = choice["message"].get("content") or ""  # there is none in a refusal
        if not isinstance(content, str):  # it is in parts, of which some may be reasoning
            content = "".join(part["text"] for part in content if part["type"] == "text")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ChatError("its answer is no chat completion") from None
    return content, choice.get("finish_reason")


def _numbered(lines: list[str]) -> list[tuple[int, str]]:
    """A line without a number goes on with the one above. A paragraph without one ends the list."""
    numbered: list[tuple[int, str]] = []
    for before, line in pairwise(["", *lines]):
        if match := _NUMBERED.match(line):
            numbered.append((int(match[1]), match[2]))
        elif numbered and line.strip():
            if not before.strip():
                break
            numbered[-1] = (numbered[-1][0], f"{numbered[-1][1]} {line}")
    return numbered
