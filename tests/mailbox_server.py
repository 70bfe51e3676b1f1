"""A real SMTP server on loopback that insists on STARTTLS and a login."""

import socket
import ssl
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


class Mailbox:
    def __init__(self, folder, with_tls=True):
        self.messages, self.refused = [], set()
        self.logins = self.tries = 0
        self.answer = lambda message: "250 OK"  # to a message; with None it is kept, unconfirmed
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        authority.cert_pem.write_to_path(folder / "ca.pem")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.controller = Controller(
            self,
            "127.0.0.1",
            port,
            tls_context=context if with_tls else None,
            require_starttls=with_tls,
            auth_required=True,
            authenticator=self._log_in,
        )
        self.controller.start()
        self.environment = {
            "SSL_CERT_FILE": str(folder / "ca.pem"),
            "NEWS_CLUSTER_SMTP_HOST": "127.0.0.1",
            "NEWS_CLUSTER_SMTP_PORT": str(port),
            "NEWS_CLUSTER_SMTP_USER": "sender@post.example",
            "NEWS_CLUSTER_SMTP_PASSWORD": "s3cret",
            "NEWS_CLUSTER_MAIL_TO": "ann@post.example",
        }

    def _log_in(self, *arguments):
        self.logins += 1
        return AuthResult(success=arguments[-1].password == b"s3cret", handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.tries += 1
        if address in self.refused:
            return f"550 {address} is unknown"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = message_from_bytes(envelope.content, policy=policy.default)
        answer = self.answer(message)
        if answer in (None, "250 OK"):
            self.messages.append((envelope.rcpt_tos, message))
        if answer is None:
            server.transport.abort()
        return answer or "250 OK"

    def take(self):
        taken, self.messages = self.messages, []
        return taken
