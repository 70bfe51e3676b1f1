"""Stand-ins for the chat services, behind a proxy on loopback that answers for every host."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme

SECRET = "Zq7SecretZq7"
ADDRESSES = {
    "telegram": f"tgram://123456789:{SECRET}/-100200",
    "discord": f"https://discord.com/api/webhooks/{'1' * 18}/{SECRET * 5}",
    "slack": f"https://hooks.slack.com/services/T1JJ3T3L2/B1BRTD4JD/{SECRET}",
    "matrix": f"matrixs://{SECRET}@matrix.example/!room?e2ee=no",
    "mastodon": f"mastodons://{SECRET}@social.example",
    "bluesky": f"bluesky://desk.example@{SECRET}",
    "ntfy": f"ntfys://ntfy.example/{SECRET}",
}
# By a part of the request's host and path, the service and where its post's text is.
_POSTS = {
    "/sendMessage": ("telegram", lambda body: body["text"]),
    "discord.com/api/webhooks": ("discord", lambda body: body["content"]),
    "hooks.slack.com": ("slack", lambda body: body["attachments"][0]["text"]),
    "/send/m.room.message": ("matrix", lambda body: body["formatted_body"]),
    "/api/v1/statuses": ("mastodon", lambda body: body["status"]),
    "createRecord": ("bluesky", lambda body: body["record"]["text"]),
    "ntfy.example/": ("ntfy", lambda body: body["message"]),
}
# All that a login or a look-up asks for.
_ANSWER = {
    "ok": True,
    "id": "1",
    "did": "did:plc:desk",
    "service": [{"type": "AtprotoPersonalDataServer", "serviceEndpoint": "https://pds.example"}],
    "accessJwt": "token",
    "user_id": "@desk:matrix.example",
    "room_id": "!room",
    "m.homeserver": {"base_url": "https://matrix.example"},
}


class Chats:
    def __init__(self, folder):
        self.posts, self.bodies = [], {}
        self.status_of = lambda service: 200
        authority, outer = trustme.CA(), self
        authority.cert_pem.write_to_path(folder / "chats.pem")

        class Handler(BaseHTTPRequestHandler):
            def do_CONNECT(self):
                self.send_response(200)
                self.end_headers()
                context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
                authority.issue_cert(self.path.rpartition(":")[0]).configure_cert(context)
                with context.wrap_socket(self.connection, server_side=True) as secure:
                    Handler(secure, self.client_address, self.server)

            def do_POST(self):
                sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
                status, reply = outer.answer(self.headers["Host"] + self.path, sent)
                self.send_response(status)
                self.send_header("Content-Length", len(reply))
                self.end_headers()
                self.wfile.write(reply)

            do_GET = do_PUT = do_POST  # noqa: N815

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        proxy = f"http://127.0.0.1:{self._http.server_port}"
        self.environment = dict.fromkeys(("https_proxy", "http_proxy"), proxy)
        self.environment["REQUESTS_CA_BUNDLE"] = str(folder / "chats.pem")

    def answer(self, place, sent):
        if "/join/" in place and not place.endswith("%21room"):
            return 404, b"{}"
        for part, (service, text_of) in _POSTS.items():
            if part in place:
                if (status := self.status_of(service)) != 200:
                    return status, json.dumps({"description": SECRET, "error": SECRET}).encode()
                self.bodies[service] = json.loads(sent)
                self.posts.append((service, text_of(self.bodies[service])))
        return 200, b"ok" if "slack" in place else json.dumps(_ANSWER).encode()

    def take(self):
        taken, self.posts = self.posts, []
        return taken

    def close(self):
        self._http.shutdown()
        self._http.server_close()
