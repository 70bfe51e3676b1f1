"""`serve`: serve the site as Pages does, and rebuild it offline when a file changes."""

import argparse
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ..errors import NewsClusterError
from ..views import paths
from .shared import (
    Commands,
    add_command,
    output_folder,
    pelican_command,
    pelican_settings,
    site_config,
)

_SETTINGS_FILES = (".py", ".toml", ".opml", ".txt", ".css", ".png", ".jpg", ".jpeg", ".webp")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "serve", _serve, "serve the site, rebuilding offline on edits")
    parser.add_argument("--port", type=int, default=8000)


class _PagesHandler(SimpleHTTPRequestHandler):
    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, paths.NOT_FOUND)
        if code != 404 or not page.exists():
            super().send_error(code, message, explain)
            return
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(page.read_bytes() if self.command == "GET" else b"")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def serve_folder(folder: Path, port: int = 0) -> int:
    """Serve on loopback until the process ends. Returns the port."""
    server = ThreadingHTTPServer(("127.0.0.1", port), partial(_PagesHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port


def _serve(args: argparse.Namespace) -> None:
    from watchfiles import watch

    config, settings = site_config(args), pelican_settings(args.settings)
    output = output_folder(args)
    offline = {
        "NEWS_CLUSTER_OFFLINE": True,
        "NEWS_CLUSTER_SEARCH": True,
        "DELETE_OUTPUT_DIRECTORY": False,
    }
    full = pelican_command(args.settings, offline)
    draft = pelican_command(args.settings, offline | {"NEWS_CLUSTER_DRAFT": True})
    if not output.is_dir():
        subprocess.run(full, check=False)
    try:
        port = serve_folder(output, args.port)
    except OSError as error:
        raise NewsClusterError(
            f"Port {args.port}: {error.strerror}. Choose another with --port."
        ) from None
    root = args.settings.resolve().parent
    folders = [
        Path(p).resolve()
        for p in (settings["THEME"], settings["PATH"], *settings["THEME_TEMPLATES_OVERRIDES"])
    ]
    inputs = [*folders, config.notes_path.resolve()]
    generated = (output, config.data_path.resolve())

    def is_input(_: object, changed: str) -> bool:
        path = Path(changed)
        if path.name.startswith(".") or any(map(path.is_relative_to, generated)):
            return False
        is_setting = path.parent == root and path.suffix in _SETTINGS_FILES
        return is_setting or (path.suffix != ".pyc" and any(map(path.is_relative_to, inputs)))

    changes = watch(root, *folders, watch_filter=is_input, rust_timeout=200, yield_on_timeout=True)
    next(changes)  # it watches only from its first step on
    print(f"Serving http://localhost:{port}/ (Ctrl-C stops it)", flush=True)
    rest = None
    try:
        for _ in filter(None, changes):
            if rest:
                rest.terminate()
                rest.wait()
            # The front page and its stories first, however large the archive; the rest follows.
            if subprocess.run(draft, check=False).returncode == 0:
                rest = subprocess.Popen(full, stdout=subprocess.DEVNULL)
    finally:
        if rest:
            rest.terminate()
