"""Rehearse the real workflow file: each run from a fresh clone of a local bare repository."""

import os
import re
import shutil
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
import yaml

from news_cluster.errors import NewsClusterError
from news_cluster.hosting.deploy import check_live
from support import CHEESE, COMET, NOW, ROOT, TUNNEL, Reply, entry, files_in, git, run

pytestmark = pytest.mark.skipif(
    not (shutil.which("git") and shutil.which("bash")), reason="needs git and bash"
)
JOB = yaml.safe_load((ROOT / ".github/workflows/publish.yml").read_text(encoding="utf-8"))["jobs"][
    "publish"
]
(RESTORE,) = (step for step in JOB["steps"] if "cache/restore" in step.get("uses", ""))


def _secret_behind(name):
    return re.search(r"secrets\.\w+", JOB["env"][name])[0]


class Rehearsal:
    """Runs the workflow's own commands, and stands in for GitHub's actions and for Pages."""

    def __init__(self, site, folder):
        self.site, self.folder, self.origin, self.runs = site, folder, folder / "origin.git", 0
        self.cache = folder / "no-cache"
        self.cloudflare_project = ""
        self.live_reply = None  # what the live site answers in place of any file
        for name in ("pelicanconf.py", "publishconf.py", ".gitignore"):
            shutil.copy(ROOT / name, site.folder)
        for name in ("themes", "content"):
            shutil.copytree(ROOT / name, site.folder / name, dirs_exist_ok=True)
        with (site.folder / "pelicanconf.py").open("a", encoding="utf-8") as file:
            file.write('import os\nNEWS_CLUSTER_NOW = os.environ["REHEARSAL_NOW"]\n')
        site.write(
            "sources.toml", "".join(f'[[source]]\nurl = "{s["url"]}"\n' for s in site.sources)
        )
        git(folder, "init", "--bare", "-b", "main", self.origin)
        git(site.folder, "init", "-b", "main")
        git(site.folder, "remote", "add", "origin", self.origin)
        self.push()

    def push(self, name=None, text=None):
        if name:
            git(self.site.folder, "pull", "origin", "main")
            self.site.write(name, text)
        git(self.site.folder, "add", ".")
        git(self.site.folder, "commit", "-m", "Edit")
        git(self.site.folder, "push", "origin", "main")

    def run(self, secrets=None, meanwhile=None, hours=None):
        """The names of the steps that failed."""
        self.runs += 1
        clone, failed, passed = self.folder / f"run{self.runs}", [], set()
        git(self.folder, "clone", "--depth", "1", self.origin.as_uri(), clone)
        self.summary = clone.with_suffix(".md")
        values = {f"secrets.{key}": value for key, value in (secrets or {}).items()}
        if not self.cloudflare_project:
            values["steps.pages.outputs.base_url"] = self.site.server.base + "/repo"
        base = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PELICAN_SETTINGS": JOB["env"]["PELICAN_SETTINGS"],
            "GITHUB_STEP_SUMMARY": str(self.summary),
            "GITHUB_OUTPUT": str(clone.with_suffix(".out")),
            "CLOUDFLARE_PROJECT": self.cloudflare_project,
            "RUNNER_TEMP": str(self.folder),
            "GITHUB_REPOSITORY": "someone/repo",
            "REHEARSAL_NOW": (NOW + timedelta(hours=hours or self.runs)).isoformat(),
            "SSL_CERT_FILE": (secrets or {}).get("SSL_CERT_FILE", ""),
        }
        for step in JOB["steps"]:
            condition = step.get("if", "")
            needed = re.findall(r"env\.(HAS_\w+)", condition)
            host = re.search(r"CLOUDFLARE_PROJECT (.)= ''", condition)
            if (
                (host and (host[1] == "!") != bool(self.cloudflare_project))
                or (failed and not re.search(r"always\(\)|!cancelled\(\)", condition))
                or (needed and not any(_secret_behind(name) in values for name in needed))
                or "install --post" in step.get("run", "")  # the tests' own requirements have it
                or not passed >= set(re.findall(r"steps\.(\w+)\.outcome ==", condition))
            ):
                continue
            if step.get("uses", "").startswith("actions/cache/save"):
                assert step["with"].items() <= RESTORE["with"].items()  # or it is never restored
                self.cache = clone
            elif step is RESTORE:
                cached = [p for p in step["with"]["path"].split() if not p.startswith("~")]
                for path in (path for path in cached if (self.cache / path).exists()):
                    shutil.copytree(self.cache / path, clone / path)
            elif "-pages" in step.get("uses", "") or "wrangler" in step.get("run", ""):
                self._host(step, clone.with_suffix(".out"))
            elif step.get("run", "").startswith(("news-cluster", "echo")):
                env = {
                    key: values.get(value.strip("${} "), "")
                    for key, value in step.get("env", {}).items()
                }
                command = step["run"].replace("ci verify", "ci verify --seconds 0")
                done = subprocess.run(
                    ["bash", "-ec", command], cwd=clone, env=base | env, check=False
                )
                (failed.append(step["name"]) if done.returncode else passed.add(step.get("id")))
                if meanwhile and step.get("id") == "build":
                    meanwhile()
        return failed

    def _host(self, step, outputs):
        action, routes = step.get("uses", "wrangler"), self.site.server.routes
        if "configure" in action:
            return
        built = files_in(Path(outputs.read_text().strip().removeprefix("site=")))
        if action == "wrangler":
            routes |= {f"/{name}": body for name, body in built.items()}
        elif "upload" in action:
            has_hidden = step["with"].get("include-hidden-files")
            self.deployed = {
                k: body for k, body in built.items() if has_hidden or "/." not in f"/{k}"
            }
        else:
            routes |= {f"/repo/{k}": self.live_reply or body for k, body in self.deployed.items()}

    def live(self, path="index.html"):
        return self.site.server.routes[f"/repo/{path}"].decode()


@pytest.fixture
def pages(site, tmp_path):
    site.tunnel()
    return Rehearsal(site, tmp_path)


def test_runs_build_on_each_other_through_a_rejected_push_and_mail_once(site, pages, mailbox):
    assert pages.run(mailbox.environment) == []
    assert f"1. ` {TUNNEL[0]} ` (covered by 3)" in pages.summary.read_text(encoding="utf-8")
    assert f'rel="canonical" href="{site.server.base}/repo/"' in pages.live()

    site.feed("alder.example", entry(CHEESE))
    site.server.routes["/birch.example"] = Reply(status=403)
    assert pages.run(mailbox.environment, meanwhile=lambda: pages.push("notes.txt", "mine")) == []
    assert "HTTP 403" in pages.summary.read_text(encoding="utf-8")
    assert "Covered by 3 sources" in pages.live()
    assert CHEESE in pages.live()
    assert len(mailbox.take()) == 1
    subjects = git(pages.origin, "log", "--format=%s").splitlines()
    assert subjects == [
        "Update the archive",
        "Edit",
        "Record what was sent",
        "Update the archive",
        "Edit",
    ]


def test_failures_end_red_and_leave_the_site_and_archive_whole(site, pages):
    assert pages.run() == []
    good = pages.live()

    site.feed("alder.example", entry(COMET[0]))
    state = '{"format": 1}\n{"id": "aaaaaaaaaaaa"}\n{"end": true}\n'
    assert pages.run(meanwhile=lambda: pages.push("data/site.jsonl", state)) == ["Save the archive"]
    assert pages.live() == good

    pages.push("corrections.toml", "[[oops")
    assert pages.run() == ["Build"]
    assert pages.live() == good

    pages.push("corrections.toml", "")
    site.server.routes |= {
        f"/{host}.example": Reply(status=500) for host in ("alder", "birch", "cedar")
    }
    assert pages.run() == ["Check the feeds"]
    assert "Covered by 3 sources" in pages.live()


def test_a_run_that_fetches_nothing_still_commits_and_stamps_its_site(site, pages):
    pages.push("content/pages/mine.md", "Title: Mine\nSave_as: news/mine.html\n\nMine.")
    assert pages.run() == []
    story = next(pages.cache.glob("output/news/2026/03/10/*-*.html"))
    commit, stamp = git(pages.origin, "rev-parse", "main"), pages.live("news/stories.json")
    assert pages.run(hours=1) == []
    assert git(pages.origin, "rev-parse", "main") != commit
    assert pages.live("news/stories.json") == stamp
    from_cache = next(pages.cache.glob("output/news/2026/03/10/*-*.html"))
    assert from_cache.stat().st_mtime_ns == story.stat().st_mtime_ns

    pages.push("content/pages/mine.md", "Title: Mine\n\nMoved.")
    assert pages.run(hours=1) == []
    assert pages.live("news/stories.json") != stamp
    with_cache, pages.cache = pages.deployed, pages.folder / "lost"
    assert pages.run(hours=1) == []
    assert pages.deployed == with_cache


def test_a_theme_left_empty_by_the_checkout_stops_the_run(site):
    (site.folder / "theme").mkdir()
    site.set(THEME="theme")
    assert "submodules: recursive" in site.tool("ci", "build", ok=False)


def test_init_says_which_of_a_blogs_pins_give_way(site):
    site.write(
        "requirements.txt", "# Mine\n--no-cache-dir\npelican[markdown]==4.11.0 # old\njinja2\n"
    )
    said = site.tool("init")
    assert re.findall(r"asks for (\S+),", said) == ["pelican[markdown]==4.11.0"]


def test_on_cloudflare_a_run_needs_the_address_keeps_to_the_limit_and_mails(site, pages, mailbox):
    pages.cloudflare_project = "digest"
    assert pages.run() == ["Build"]
    settings = (site.folder / "pelicanconf.py").read_text(encoding="utf-8")
    site.write("themes/digest/templates/news/offline.html", "At most {{ config.max_files }}")
    pages.push("pelicanconf.py", f"{settings}SITEURL = {site.server.base!r}\n")
    assert pages.run(mailbox.environment) == []
    assert b"At most 20000" in site.server.routes["/news/offline/index.html"]
    assert "/repo/index.html" not in site.server.routes
    ((_, message),) = mailbox.take()
    assert f"{site.server.base}/news/edition/" in message.get_body(("html",)).get_content()


def test_a_deploy_that_left_the_old_site_up_is_caught(site):
    site.write("output/news/build.txt", "a" * 12 + "\n")
    site.server.add("/news/build.txt", b"b" * 12 + b"\n")
    with pytest.raises(NewsClusterError, match="an earlier build"):
        check_live(site.output, site.server.base, 0)


@pytest.mark.parametrize(("status", "failed"), [(403, []), (503, ["Check the live site"])])
def test_mail_goes_out_whatever_the_live_site_answers(pages, mailbox, status, failed):
    pages.live_reply = Reply(status=status)
    assert pages.run(mailbox.environment) == failed
    assert pages.run(mailbox.environment) == failed
    assert len(mailbox.take()) == 1


def test_the_workflow_posts_once_after_a_deploy_if_the_secret_is_set(site, pages):
    posted = []
    site.server.add("/", lambda handler: posted.append(handler.posted) or b"{}")
    secrets = {"NEWS_CLUSTER_POST_TO": f"ntfy://127.0.0.1:{site.server.port}/news"}
    assert [pages.run(), pages.run(secrets), pages.run(secrets)] == [[]] * 3
    (post,) = posted
    assert b"/repo/news/edition/2026-03-10.html" in post
    assert "Morning edition" in pages.live("news/edition/2026-03-10.html")
    assert "Record what was sent" in git(pages.origin, "log")


def test_a_red_run_keeps_its_cache(pages, mailbox):
    mailbox.refused = {"ann@post.example"}
    assert pages.run(mailbox.environment) == ["Mail"]
    assert (pages.cache / "output/news/.written").exists()
    assert (pages.cache / ".cache/news_cluster/mail/key").exists()


def test_a_deploy_has_the_sites_hidden_files_and_none_of_the_plugins(site, pages):
    site.write("content/.well-known/security.txt", "Contact: me")
    settings = (site.folder / "pelicanconf.py").read_text(encoding="utf-8")
    pages.push("pelicanconf.py", f'{settings}STATIC_PATHS = [".well-known"]\n')
    assert pages.run() == []
    assert [name for name in pages.deployed if "/." in f"/{name}"] == [".well-known/security.txt"]


def test_init_adds_what_is_missing_and_overwrites_nothing(site):
    site.set(sources=None, PLUGINS=[])
    site.write("sources.toml", "# mine\n")
    site.write("requirements.txt", "pelican\n")
    settings = (site.folder / "pelicanconf.py").read_text(encoding="utf-8")
    command = [sys.executable, "-B", "-m", "news_cluster", "init"]
    subprocess.run(command, cwd=site.folder, check=True)
    after = {name: body for name, body in files_in(site.folder).items() if "pycache" not in name}
    assert after["sources.toml"] == b"# mine\n"
    assert after["pelicanconf.py"].decode().startswith(settings)
    assert b'PLUGINS = [*PLUGINS, "news_cluster"]' in after["pelicanconf.py"]
    assert b"\nfeedparser==" in after["requirements-news.txt"]
    steps = yaml.safe_load(after[".github/workflows/publish.yml"])["jobs"]["publish"]["steps"]
    assert [step["run"] for step in steps if step.get("name") == "Install"] == [
        "pip install -r requirements.txt\npip install -r requirements-news.txt\n"
    ]
    subprocess.run(command, cwd=site.folder, check=True)
    assert after.items() <= files_in(site.folder).items()


@pytest.mark.parametrize(
    ("language", "starter"), [("en", "sources.toml"), ("pt-BR", "sources-pt-BR.toml")]
)
def test_init_picks_the_starter_list_for_the_sites_language(site, language, starter):
    site.set(sources=None, DEFAULT_LANG=language)
    site.tool("init")
    assert (site.folder / "sources.toml").read_bytes().endswith((ROOT / starter).read_bytes())


def test_init_leaves_a_blogs_own_notes_and_data_private(site):
    site.tunnel()
    site.write("notes/2026-03-10.md", "Saw the doctor.")
    site.write("data/salaries.csv", "Ann,1")
    assert "NEWS_CLUSTER_NOTES is news-notes/" in site.tool("init")
    site.write("news-notes/2026-03-10.md", "A wet day.")
    run("-m", "pelican", cwd=site.folder)
    assert "A wet day." in site.read("news/")
    assert b"doctor" not in b"".join(files_in(site.output).values())
    assert list(files_in(site.folder / "data")) == ["salaries.csv"]
    assert (site.folder / "news-data/site.jsonl").exists()


@pytest.mark.parametrize(("archive", "is_private"), [("format-1", True), ("format-2", False)])
def test_upgrade_leaves_notes_private_if_the_plugin_never_read_them(site, archive, is_private):
    shutil.copytree(ROOT / "tests/archives" / archive, site.data)
    site.write("notes/2026-03-10.md", "Words")
    site.write("requirements-news.txt", "")
    site.tool("upgrade")
    settings = (site.folder / "pelicanconf.py").read_text(encoding="utf-8")
    assert ("NEWS_CLUSTER_NOTES" in settings, "DATA_PATH" in settings) == (is_private, False)
