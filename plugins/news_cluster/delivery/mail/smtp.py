"""Hand messages to an SMTP server, over verified TLS only."""

import re
import smtplib
import ssl
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

import certifi

from ...errors import NewsClusterError
from ...site.render import Renderer
from ..channel import Failure, Obstacle
from ..due import Letter
from .message import compose, room_in_a_message
from .server import Server

_IMPLICIT_TLS_PORT = 465
_SECONDS = 30
_SECONDS_FOR_A_MESSAGE = 600  # giving up sooner risks a double (RFC 5321, 4.5.3.2.6)
_CLOSING = 421
# Some servers refuse for good what is only over an allowance for today.
_OVER_ALLOWANCE = re.compile(
    rb"(?!.*size).*(\b5\.4\.5\b|quota|limit|too many|\brate\b)", re.I | re.S
)
_MOST_SETBACKS_IN_A_ROW = 5  # after these the trouble is the server's, and not a recipient's


class Postman:
    """Mail as a channel. The server's replies are never passed on: they often repeat an address."""

    def __init__(self, server: Server, clock: Callable[[], datetime], renderer: Renderer) -> None:
        self._server, self._renderer, self._clock = server, renderer, clock
        self._connection: smtplib.SMTP | None = None
        self._setbacks = 0

    room = staticmethod(room_in_a_message)

    def send(self, letter: Letter) -> Failure | None:
        failure = self._try(letter)
        is_setback = failure and failure.obstacle is Obstacle.PASSING
        self._setbacks = self._setbacks + 1 if is_setback else 0
        if failure and self._setbacks >= _MOST_SETBACKS_IN_A_ROW:
            raise _stopped(f"takes no more for now: {failure.cause}")
        return failure

    def _try(self, letter: Letter) -> Failure | None:
        message = compose(letter, self._server.sender, self._renderer, self._clock())
        self._connection = self._connection or self._connect()
        try:
            self._connection.send_message(message)
        except smtplib.SMTPSenderRefused as error:
            raise _stopped(f"refused the sender ({error.smtp_code})") from None
        except smtplib.SMTPRecipientsRefused as error:
            return _refusal("address", Obstacle.ADDRESS, *next(iter(error.recipients.values())))
        except smtplib.SMTPResponseException as error:
            return _refusal("message", Obstacle.LETTER, error.smtp_code, error.smtp_error)
        except smtplib.SMTPNotSupportedError:
            return Failure("the server takes only ASCII addresses", Obstacle.ADDRESS)
        except OSError:
            self.close()
            return Failure("the connection broke")
        return None

    def close(self) -> None:
        if self._connection:
            with suppress(OSError), self._connection:
                pass
        self._connection = None

    def _connect(self) -> smtplib.SMTP:
        server, context = self._server, ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        try:
            if server.port == _IMPLICIT_TLS_PORT:
                self._connection = smtplib.SMTP_SSL(
                    server.host, server.port, timeout=_SECONDS, context=context
                )
            else:
                self._connection = smtplib.SMTP(server.host, server.port, timeout=_SECONDS)
                self._connection.starttls(context=context)
            if server.user:
                self._connection.login(server.user, server.password)
        except ssl.SSLCertVerificationError:
            cause = "has a TLS certificate that is not valid for its name"
        except smtplib.SMTPAuthenticationError:
            cause = "refused the login"
        except smtplib.SMTPNotSupportedError:
            cause = "offers no STARTTLS or no login"
        except OSError:
            cause = "could not be reached"
        else:
            assert self._connection.sock
            self._connection.sock.settimeout(_SECONDS_FOR_A_MESSAGE)
            return self._connection
        self.close()
        raise _stopped(cause)


def _refusal(what: str, obstacle: Obstacle, code: int, reply: bytes | str) -> Failure:
    """A code of 500 or more is final, and any other is for now (RFC 5321, 4.2.1)."""
    words = reply if isinstance(reply, bytes) else reply.encode()
    if code == _CLOSING:
        raise _stopped(f"closed the connection ({code})")
    is_final = code >= 500 and not _OVER_ALLOWANCE.match(words)
    return Failure(f"the {what} was refused ({code})", obstacle if is_final else Obstacle.PASSING)


def _stopped(cause: str) -> NewsClusterError:
    return NewsClusterError(f"The mail server {cause}. What is unsent waits for the next run.")
