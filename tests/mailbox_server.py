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
            authenticator=lambda *args: AuthResult(
                success=args[-1].password == b"s3cret", handled=False
            ),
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

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refused:
            return f"550 {address} is unknown"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(
            (envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default))
        )
        return "250 OK"

    def take(self):
        taken, self.messages = self.messages, []
        return taken
