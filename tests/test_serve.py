"""`serve` shows a theme edit without fetching."""

import shutil
import subprocess
import sys
import time
from urllib.request import urlopen

from news_cluster import THEME


def test_a_theme_edit_shows_without_fetching(site):
    shutil.copytree(THEME, site.folder / "theme")
    site.tunnel()
    site.build(THEME="theme")
    asked, base = len(site.server.requests), site.folder / "theme" / "templates" / "base.html"
    edited = base.read_text(encoding="utf-8").replace("</footer>", "Edited</footer>")
    command = [sys.executable, "-m", "news_cluster", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=site.folder, stdout=subprocess.PIPE, text=True) as serving:
        try:
            home = serving.stdout.readline().split()[1]
            base.write_text(edited, encoding="utf-8")
            for _ in range(300):
                if b"Edited" in (page := urlopen(home).read()):
                    break
                time.sleep(0.2)
        finally:
            serving.terminate()
    assert b"Edited" in page
    assert len(site.server.requests) == asked
