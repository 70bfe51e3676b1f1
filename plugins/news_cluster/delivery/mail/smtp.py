"""Hand messages to an SMTP server, over verified TLS only."""

import smtplib
import ssl
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

import certifi

from ...errors import NewsClusterError
from ...site.render import Renderer
from ..due import Letter
from .message import compose
from .server import Server

_IMPLICIT_TLS_PORT = 465
_SECONDS = 30


class Postman:
    """Mail as a channel. The server's replies are never passed on: they often repeat an address."""

    def __init__(self, server: Server, clock: Callable[[], datetime], renderer: Renderer) -> None:
        self._server, self._renderer, self._clock = server, renderer, clock
        self._connection: smtplib.SMTP | None = None

    def send(self, letter: Letter) -> str:
        message = compose(letter, self._server.sender, self._renderer, self._clock())
        self._connection = self._connection or self._connect()
        try:
            self._connection.send_message(message)
        except smtplib.SMTPRecipientsRefused as error:
            failure = f"the address was refused ({next(iter(error.recipients.values()))[0]})"
        except smtplib.SMTPResponseException as error:
            failure = f"the message was refused ({error.smtp_code})"
        except smtplib.SMTPNotSupportedError:
            failure = "the server takes only ASCII addresses"
        except OSError:
            failure = "the connection broke"
        else:
            return ""
        self.close()
        return failure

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
            return self._connection
        self.close()
        raise NewsClusterError(f"The mail server {cause}. What is unsent waits for the next run.")
