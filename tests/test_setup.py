"""`setup` in a fresh fork, `init` in a blog, and the form on GitHub."""

import os
import runpy
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml

from news_cluster.config.sources import sources_from_file
from news_cluster.setup.settings_file import with_settings
from news_cluster.setup.starters import STARTERS, is_untouched
from support import ROOT, Reply, entry, files_in, git, invented, rss, run
from web_site import located, page, urlset

SECURITY = [
    f"Ransomware gang {each}"
    for each in (
        "leaks stolen passwords",
        "exploits router flaw",
        "hits hospital with malware",
        "breaches bank servers",
    )
]
SPACE = [
    f"Astronomers {each}"
    for each in (
        "find distant galaxy",
        "spot a new comet",
        "weigh a black hole",
        "map an exoplanet's clouds",
    )
]


class Fork:
    def __init__(self, folder, server):
        self.folder, self.server = folder, server
        shutil.copytree(ROOT / "content", folder / "content")
        shutil.copytree(ROOT / "themes", folder / "themes")
        for name in ("pelicanconf.py", "sources.toml", ".gitignore"):
            shutil.copy(ROOT / name, folder)

    def feed(self, host, *titles):
        entries = (entry(title, at=datetime.now(UTC)) for title in titles)
        return self.server.add(f"/{host}", rss(host, *entries))

    def setup(self, *flags, ok=True):
        return run("-m", "news_cluster", "setup", *flags, cwd=self.folder, ok=ok)

    @property
    def settings(self):
        return runpy.run_path(str(self.folder / "pelicanconf.py"))

    @property
    def urls(self):
        return [source.url for source in sources_from_file(self.folder / "sources.toml")]


@pytest.fixture
def fork(tmp_path, server):
    return Fork(tmp_path / "fork", server)


def test_the_list_in_a_fresh_fork_is_the_general_starter():
    assert is_untouched((ROOT / "sources.toml").read_text("utf-8"))


def test_flags_make_a_site_of_ones_own_feeds_and_a_second_run_changes_only_what_is_asked(fork):
    add = fork.server.add
    one, other = (
        fork.feed("a.example", *SECURITY[:2], *SPACE[:2]),
        fork.feed("b.example", *SECURITY[2:], *SPACE[2:]),
    )
    home = add(
        "/home", page("A", extra=f'<link rel="alternate" type="application/rss+xml" href="{one}">')
    )
    add("/sitemap.xml", urlset(located(f"{fork.server.base}/blog/old")))
    feeds = (
        f"{home}, {other.replace('://', ':/')} htp://127.0.0.1/",
        add("/vendor", page("Vendor")),
        add("/gone", Reply(status=404)),
    )
    said = fork.setup(
        "--name",
        'O "Farol" \\',
        "--language",
        "Português",
        "--time-zone",
        "são paulo",
        "--feeds",
        *feeds,
    )
    assert "/gone: it answers with HTTP 404" in said
    assert "3 of 3 answer" in said
    assert fork.urls == [one, other, f"{fork.server.base}/sitemap.xml"]
    settings = fork.settings
    assert (settings["SITENAME"], settings["TIMEZONE"]) == ('O "Farol" \\', "America/Sao_Paulo")
    assert settings["NEWS_CLUSTER_SECTIONS"] == {"Segurança digital": [], "Ciência": []}
    assert " 0 failed, 8 items" in run("-m", "pelican", cwd=fork.folder)
    assert "Sobre" in (fork.folder / "output/index.html").read_text("utf-8")

    before = files_in(fork.folder)
    assert "Nothing was changed" in fork.setup(
        "--starter", "none", "--feeds", one, "--language", "pt"
    )
    fork.setup("--name", "Farol", "--feeds", third := fork.feed("c.example", invented(1)))
    after = files_in(fork.folder)
    assert {name for name in after if after[name] != before.get(name)} == {
        "pelicanconf.py",
        "sources.toml",
    }
    assert after["pelicanconf.py"] == before["pelicanconf.py"].replace(
        rb'"O \"Farol\" \\"', b'"Farol"'
    )
    assert after["sources.toml"].startswith(before["sources.toml"])
    assert fork.urls[3:] == [third]


def test_it_asks_again_after_a_wrong_answer_and_makes_sections_of_an_opmls_folders(fork):
    outlines = "".join(
        f'<outline text="{name}"><outline xmlUrl="{url}"/></outline>'
        for name, url in (
            ("Threats", fork.feed("a.example", *SECURITY)),
            ("Sky", fork.feed("b.example", *SPACE)),
            ("Dead", f"{fork.server.base}/dead"),
        )
    )
    (fork.folder / "my feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>")
    typed = [
        "Mine",
        "",
        "",
        "Atlantis",
        "lisbon",
        "teal",
        "",
        "",
        "'my feeds.opml' ",
        "Sky, Threats",
    ]
    command = [sys.executable, "-m", "news_cluster", "setup"]
    said = subprocess.run(
        command, cwd=fork.folder, input="\n".join(typed), capture_output=True, text=True, check=True
    ).stdout
    assert "must be a time zone" in said
    assert "/dead: HTTP 404" in said
    settings = fork.settings
    assert (settings["SITENAME"], settings["TIMEZONE"], settings["DEFAULT_LANG"]) == (
        "Mine",
        "Europe/Lisbon",
        "en",
    )
    assert (settings["NEWS_CLUSTER_COLOUR"], list(settings["NEWS_CLUSTER_SECTIONS"])) == (
        "#008080",
        ["Sky", "Threats"],
    )
    assert len(fork.urls) == 3


def test_a_starter_brings_its_settings_and_no_list_is_ever_lost(fork):
    fork.setup("--starter", "engineers", "--no-check")
    assert fork.settings["NEWS_CLUSTER_INTERESTS"]
    assert not list(fork.folder.glob("*.old"))
    fork.setup("--feeds", own := fork.feed("a.example", *SPACE), "--no-check")
    assert "Nothing was changed" in fork.setup("--starter", "Engineers", "--no-check")
    assert {own, "https://lobste.rs/rss"} <= set(fork.urls)
    for starter in ("brazil", "general"):
        fork.setup("--starter", starter, "--no-check")
    assert own in (fork.folder / "sources.toml.old").read_text("utf-8")
    assert fork.settings["NEWS_CLUSTER_SECTIONS"] == {}
    fork.setup("--feeds", own, "--no-check")
    assert len(fork.urls) == len(sources_from_file(STARTERS["general"].file)) + 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--feeds", "@/nothing"], "No feed was found"),
        (["--feeds", "htp://me:hunter22@127.0.0.1/feed"], "Left out htp://127.0.0.1/feed: it must"),
        (["--feeds", "http://me:hunter22@127.0.0.1/feed"], "write the credential as ${NAME}"),
        (["--opml", "pelicanconf.py"], "no feeds found"),
        (["--language", "Klingonish"], "must be a language"),
        (["--sections", "Sky, SKY"], "one section twice"),
    ],
)
def test_a_wrong_answer_changes_nothing(fork, flags, message):
    before = files_in(fork.folder)
    flags = [fork.server.base + each[1:] if each[0] == "@" else each for each in flags]
    said = fork.setup("--name", "New", "--no-check", *flags, ok=False)
    assert message in said
    assert "hunter22" not in said
    assert files_in(fork.folder) == before


def test_a_list_can_begin_empty_and_grow_by_one_site_at_a_time(fork):
    fork.setup("--starter", "none")
    run(
        "-m",
        "news_cluster",
        "sources",
        "add",
        url := fork.feed("a.example", *SPACE),
        cwd=fork.folder,
    )
    assert fork.urls == [url]


def test_a_list_of_ones_own_is_set_aside_and_one_in_the_settings_is_never_replaced(fork):
    url, listed = fork.feed("a.example", *SPACE), fork.folder / "sources.toml"
    listed.write_text('[[source]]\nurl = "http://127.0.0.1/mine"')
    fork.setup("--starter", "none", "--feeds", url)
    assert fork.urls == [url]
    assert "/mine" in (fork.folder / "sources.toml.old").read_text()
    with (fork.folder / "pelicanconf.py").open("a") as file:
        file.write(f"NEWS_CLUSTER_SOURCES = [{url!r}]\n")
    assert "Only a TOML file" in fork.setup("--starter", "general", "--no-check", ok=False)


def test_a_settings_file_keeps_the_encoding_that_it_declares():
    before = "# coding: latin-1\nA = 'ã'; B = 1\n".encode("latin-1")
    settings = {}
    exec(with_settings(before, {"B": "á €"}), settings)
    assert (settings["A"], settings["B"]) == ("ã", "á €")


def test_a_settings_file_keeps_its_comments_line_ends_and_other_code():
    before = "\ufeffA = 'é'; B = (\r\n  1,\r\n)  # mine\r\nif A:\r\n    C = 1\r\nD = E = 2"
    after = with_settings(before.encode(), {"B": "ç", "C": True, "D": 3, "A": "x"}).decode()
    lines = [
        '\ufeffA = "x"; B = "ç"  # mine',
        "if A:",
        "    C = 1",
        "D = E = 2",
        "C = True",
        "D = 3",
    ]
    assert after == "".join(f"{line}\r\n" for line in lines)


def test_init_takes_the_same_answers_in_a_blog(site):
    url = site.feed("a.example", entry(SPACE[0]))
    site.set(sources=None)
    site.tool("init", "--feeds", url)
    assert [each.url for each in sources_from_file(site.folder / "sources.toml")] == [url]
    run("-m", "pelican", cwd=site.folder)
    assert site.story("galaxy")


def test_the_form_on_github_sets_up_commits_and_takes_its_answers_as_text(fork, tmp_path):
    git(tmp_path, "init", "--bare", "-b", "main", "origin.git")
    for command in (
        "init -b main",
        "add -A",
        "commit -m Fork",
        "remote add origin ../origin.git",
        "push -u origin main",
    ):
        git(fork.folder, *command.split())
    name = '-$(touch owned) "; `touch owned`'
    form = {"name": name, "starter": "unchanged", "feeds": fork.feed("a.example", *SPACE)}
    workflow = yaml.safe_load((ROOT / ".github/workflows/setup.yml").read_text("utf-8"))
    steps = {step.get("name"): step for step in workflow["jobs"]["setup"]["steps"]}
    env = {
        key: form.get(value.split(".")[1].strip(" }"), "")
        for key, value in steps["Set up"]["env"].items()
    }
    env |= {
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    }
    for step in ("Set up", "Save the settings"):
        command = ["bash", "-eo", "pipefail", "-c", steps[step]["run"]]
        subprocess.run(
            command, cwd=fork.folder, env=os.environ | env, check=True, capture_output=True
        )
    assert (fork.settings["SITENAME"], fork.urls) == (name, [form["feeds"]])
    assert git(tmp_path / "origin.git", "show", "--name-only", "--format=").split() == [
        "pelicanconf.py",
        "sources.toml",
    ]
    assert "    1 of 1 answer" in (tmp_path / "summary").read_text()
