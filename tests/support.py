"""Real servers and real builds for the tests to drive."""

import json
import os
import random
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.sax.saxutils import escape

from selectolax.lexbor import LexborHTMLParser

from forking import CAN_FORK, run_forked
from news_cluster.build import Build
from news_cluster.cli.serve import serve_folder
from news_cluster.model import Item
from news_cluster.settings.reading import read_config
from news_cluster.text import fingerprint, slugify
from news_cluster.views.page import Page

ROOT = Path(__file__).resolve().parent.parent
NOW = datetime(2026, 3, 10, 18, tzinfo=UTC)

TUNNEL = [
    "Harbour tunnel closes after flood damages pumps",
    "Flood damages pumps and closes the harbour tunnel",
    "Harbour tunnel shut for a week after flood wrecks its pumps",
]
COMET = [
    "Astronomers spot comet Vesna splitting in three",
    "Comet Vesna splits in three, astronomers say",
]
CHEESE = "Cheesemakers win protected status for smoked ricotta"
LATER = NOW + timedelta(hours=10)
CLOSURE = [
    "Flood closes Vesterhavn harbour tunnel as Nordpump pumps fail",
    "Vesterhavn harbour tunnel closed by flood after Nordpump pumps fail",
    "Nordpump pumps fail and flood shuts Vesterhavn harbour tunnel",
]
INQUIRY = [
    "Mayor orders inquiry into Nordpump over Vesterhavn harbour tunnel flood",
    "Vesterhavn harbour tunnel flood: mayor orders inquiry into Nordpump",
]


def invented(*seed):
    """A headline that shares no word with that of any other seed."""
    chance = random.Random(repr(seed))
    syllables = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
    return " ".join("".join(chance.choices(syllables, k=4)) for _ in range(6))


def entry(title, hours=1, *, link=None, summary="", guid=None, extra="", at=NOW):
    """An RSS item from `hours` before `at`; rss() fills in its site."""
    date = "" if hours is None else format_datetime(at - timedelta(hours=hours))
    tags = {"title": title, "link": link or f"@SITE@{slugify(title)}", "pubDate": date}
    tags |= {"description": summary, "guid": guid}
    inner = "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in tags.items() if text)
    return f"<item>{inner}{extra}</item>"


def rss(host, *entries, title=None, lang="en"):
    site = f"https://{host}/"
    head = f"<title>{escape(title or host)}</title><link>{site}</link><language>{lang}</language>"
    body = "".join(entries).replace("@SITE@", site)
    return f'<rss version="2.0"><channel>{head}{body}</channel></rss>'.encode()


def item(title, outlet=None, **fields):
    outlet = outlet or fingerprint(title)
    url = f"https://{outlet}.example/{fingerprint(title)}"
    defaults = {"seen": NOW, "publisher": outlet, "outlet": outlet, "lang": "en"}
    return Item(fingerprint(url), url, title, **(defaults | fields))


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Server:
    """A route is bytes, a Reply, or a function that gets the handler and may return either."""

    def __init__(self, tls=None):
        self.routes, self.requests, self.closing = {}, [], threading.Event()
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                outer.requests.append((self.path, self.headers))
                reply = outer.routes.get(self.path.partition("?")[0], Reply(status=404))
                if reply := reply(self) if callable(reply) else reply or Reply():
                    reply = reply if isinstance(reply, Reply) else Reply(reply)
                    self.send_response(reply.status)
                    for name, value in (
                        {"Content-Length": len(reply.body)} | reply.headers
                    ).items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(b"" if self.command == "HEAD" else reply.body)

            def do_HEAD(self):
                self.do_GET()

            def do_POST(self):
                self.posted = self.rfile.read(int(self.headers["Content-Length"]))
                self.do_GET()

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._http.handle_error = lambda *_: None  # clients hang up on purpose
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.port = self._http.server_port
        self.base = f"http{'s' * bool(tls)}://127.0.0.1:{self.port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def add(self, path, reply):
        self.routes[path] = reply
        return self.base + path

    def asked(self, path):
        return [headers for asked, headers in self.requests if asked == path]

    def close(self):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()


def run(*arguments, cwd, env=None, ok=True, is_fresh=False):
    """Run Python. Only a fresh one imports for itself, and orders its sets in a way of its own."""
    arguments, env = list(map(str, arguments)), env or {}
    is_forked = CAN_FORK and "PYTHONPATH" not in env and not is_fresh
    env = os.environ | {"PYTHONPATH": str(ROOT / "plugins"), "COLUMNS": "300"} | env
    if is_forked:
        status, log = run_forked(arguments, cwd, env)
    else:
        result = subprocess.run(
            [sys.executable, *arguments],
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        status, log = result.returncode, result.stdout
    assert ok is None or (status == 0) == ok, log
    return log


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(
        ["git", *identity, *map(str, arguments)],
        cwd=folder,
        check=True,
        capture_output=True,
        text=True,
    ).stdout


def serve(folder):
    """The address at which the folder is served as Pages would."""
    return f"http://127.0.0.1:{serve_folder(folder)}"


def files_in(folder):
    found = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


class Site:
    """A Pelican site in a folder. Lower-case settings are the plugin's, without their prefix."""

    def __init__(self, folder, server):
        self.folder, self.server = folder, server
        self.output, self.data, self.sources = folder / "output", folder / "data", []
        (folder / "content").mkdir(parents=True)
        self.settings = {
            "PATH": str(folder / "content"),
            "OUTPUT_PATH": str(self.output),
            "THEME": "simple",
            "TIMEZONE": "UTC",
            "SITENAME": "Test Digest",
            "SITEURL": "https://digest.example",
            "PLUGINS": ["news_cluster"],
        }
        self.set(sources=self.sources, now=NOW, refresh_minutes=0)

    def set(self, **settings):
        for key, value in settings.items():
            name = key if key.isupper() else f"NEWS_CLUSTER_{key.upper()}"
            self.settings[name] = value.isoformat() if isinstance(value, datetime) else value
        lines = (f"{key} = {value!r}\n" for key, value in self.settings.items())
        self.write("pelicanconf.py", "".join(lines))

    def feed(self, host, *entries, title=None, lang="en", **options):
        """Serve a feed, or replace the one served for `host`."""
        url = self.server.add(
            f"/{host}", rss(host.partition("/")[0], *entries, title=title, lang=lang)
        )
        if all(source["url"] != url for source in self.sources):
            self.sources.append({"url": url, **options})
        return url

    def tunnel(self):
        for host, title, hours in zip(("alder", "birch", "cedar"), TUNNEL, (5, 4, 3), strict=True):
            self.feed(f"{host}.example", entry(title, hours))

    def running_event(self):
        """A closure and other news on the 10th, and an inquiry into the closure on the 11th."""
        self.set(method="components+jaccard", threshold=0.6)  # the two must stay two stories
        for host, title in zip("abc", CLOSURE, strict=True):
            self.feed(f"{host}.example", entry(title, 2), entry(COMET[0]), entry(CHEESE, 3))
        self.refresh()
        for host, title in zip("de", INQUIRY, strict=True):
            self.feed(f"{host}.example", entry(title, at=LATER))
        self.set(now=LATER)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def build(self, *options, ok=True, env=None, **settings):
        self.set(**settings)
        return run(
            "-m", "pelican", "-s", "pelicanconf.py", *options, cwd=self.folder, ok=ok, env=env
        )

    def tool(self, *arguments, ok=True, env=None):
        self.set()
        return run("-m", "news_cluster", *arguments, cwd=self.folder, ok=ok, env=env)

    @property
    def config(self):
        return read_config(self.settings)

    def update(self, **settings):
        """A build as far as its views, in this process and without Pelican."""
        self.set(**settings)
        return Build(self.config, lambda _: None)

    def refresh(self, **settings):
        """Every story in the archive, after an update."""
        return self.update(**settings).snapshot.whole

    def feed_states(self, **settings):
        return self.update(**settings).snapshot.index.state.feeds

    def read(self, path):
        return (self.output / (path + "index.html" * path.endswith("/"))).read_text(
            encoding="utf-8"
        )

    @property
    def published(self):
        return json.loads(self.read("news/stories.json"))

    def story(self, word):
        (found,) = (s for s in self.published["stories"] if word.lower() in s["title"].lower())
        return found


def made_by(build):
    """Each output by its path. Of a page there is only the body, which no theme has framed."""
    products = ((output.path, output.produce()) for output in build.outputs())
    return {
        path: build.renderer.page_body(each) if isinstance(each, Page) else each
        for path, each in products
    }


def assert_equals_a_full_build(site):
    kept = files_in(site.output)
    shutil.rmtree(site.folder / "full", ignore_errors=True)
    site.set()
    options = ["-o", "full", "-e", "NEWS_CLUSTER_OFFLINE=true"]
    run("-m", "pelican", "-s", "pelicanconf.py", *options, cwd=site.folder, is_fresh=True)
    full = files_in(site.folder / "full")
    differing = [path for path in {*kept, *full} if kept.get(path) != full.get(path)]
    assert not differing, differing


def texts(site, path, selector):
    nodes = LexborHTMLParser(site.read(path)).css(selector)
    return [" ".join(node.text().split()) for node in nodes]


def links(site, path, selector):
    nodes = LexborHTMLParser(site.read(path)).css(selector)
    return [node.attributes["href"].removeprefix("https://digest.example/") for node in nodes]


def titles(published):
    return sorted(each.title for story in published.stories for each in story.items)


def coverage(published):
    return sorted(story.coverage_count for story in published.stories)
