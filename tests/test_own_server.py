"""The manual's script, cron line and nginx settings, run as they are written."""

import os
import re
import shutil
import socket
import subprocess
import sys
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from news_cluster import THEME
from support import CHEESE, NOW, ROOT, entry

MANUAL = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("rsync") and shutil.which("flock")),
    reason="nginx, rsync or flock is missing, so hosting on one's own server was not tried",
)


@pytest.fixture
def hosted(site, tmp_path):
    """Starts nginx, and gives the site's address and a function that runs the cron line."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        place = f"127.0.0.1:{probe.getsockname()[1]}"

    def block(kind):
        text = re.search(rf"```{kind}\n(.*?)```", MANUAL, re.S)[1]
        text = text.replace("/srv/digest", str(site.folder)).replace("listen 80", f"listen {place}")
        text = text.replace("https://news.example.org", f"http://{place}")
        return text.replace("/var/www/digest", str(tmp_path / "www"))

    site.write("publish.sh", block("sh"))
    (site.folder / ".venv").symlink_to(sys.prefix)
    shutil.copy(ROOT / "publishconf.py", site.folder)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    http = f"include /etc/nginx/mime.types; access_log off; {scratch} {block('nginx')}"
    settings = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {http} }}"
    (tmp_path / "nginx.conf").write_text(settings)

    def cron():
        command = block("crontab").split(maxsplit=5)[5]
        env = {
            "PATH": "/usr/bin:/bin",
            "PYTHONPATH": str(ROOT / "plugins"),
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        done = subprocess.run(
            ["sh", "-c", command], env=env, capture_output=True, text=True, check=False
        )
        return done.stdout + done.stderr

    with subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
        yield f"http://{place}", cron
        nginx.terminate()


def test_cron_publishes_behind_nginx_and_a_failed_run_leaves_the_site_up(site, hosted, browser):
    home, cron = hosted
    site.tunnel()
    site.feed("d.example", entry(CHEESE))
    site.set(THEME=THEME, ranking={"stories": 1, "quick_reads": 0})
    assert cron() == ""
    cheese, page = site.story("ricotta"), browser.new_page()
    page.goto(f"{home}/news/search/?q=ricotta")
    page.get_by_role("link", name="Cheesemakers").click()
    expect(page.locator("h1")).to_have_text(CHEESE)
    assert page.request.get(f"{home}/news/.written").status == 404

    site.set(now=NOW + timedelta(days=20))
    assert cron() == ""
    for address in (cheese["url"], cheese["url"].removesuffix(".html")):
        page.goto("about:blank")
        page.goto(f"{home}/{address}")  # its page has gone, and its day holds it
        expect(page.locator(":target")).to_contain_text(CHEESE)

    site.set(colour="no colour")
    assert "must be a colour" in cron()
    assert page.goto(home).ok
    page.close()
