"""A blog and a fork get a newer version, and lose nothing of their own."""

import shutil

import pytest
import yaml

from support import files_in, git

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
WORKFLOW = ".github/workflows/publish.yml"
OLD_WORKFLOW = """\
on:
  schedule:
    - cron: "7 5 * * *"
jobs:
  publish:
    steps:
      - uses: actions/checkout@v7
        with:
          token: ${{ secrets.PUSH_TOKEN }}
      - name: Build
        run: news-cluster ci build
        env:
          FEED_KEY: ${{ secrets.FEED_KEY }}
"""


def test_init_points_a_blog_to_upgrade_which_keeps_its_secrets_schedule_and_extras(site):
    site.write(WORKFLOW, OLD_WORKFLOW)
    site.write(
        "requirements-news.txt",
        "pelican-news-cluster[semantic] @ git+https://forge.example/r@old\nJinja2==2.0\nmine==1\n",
    )
    assert site.tool("init").count("`news-cluster upgrade` renews it") == 2
    site.tool("upgrade")
    first, *pins = (site.folder / "requirements-news.txt").read_text().splitlines()
    assert first.startswith("pelican-news-cluster[semantic] @ ")
    assert "@old" not in first
    assert ("mine==1" in pins, "Jinja2==2.0" in pins) == (True, False)
    workflow = yaml.safe_load((site.folder / WORKFLOW).read_text())
    steps = workflow["jobs"]["publish"]["steps"]
    assert workflow[True]["schedule"] == [{"cron": "7 5 * * *"}]  # YAML reads `on` as true
    assert [s.get("name") for s in steps if "FEED_KEY" in s.get("env", ())] == ["Build"]
    assert not [step for step in steps if "token" in step.get("env", ())]
    assert steps[0]["with"]["submodules"] == "recursive"
    assert (site.folder / f"{WORKFLOW}.old").read_text() == OLD_WORKFLOW
    assert site.tool("upgrade").count("is up to date") == 2


def commit(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    git(folder, "add", "--all")
    git(folder, "commit", "-m", "Edit")


@pytest.fixture
def upstream(site, tmp_path):
    """The repository that the site was forked from. Both have gone on since."""
    site.tunnel()
    site.set()
    site.write("profiles.toml", "# sample")
    site.write("content/.keep", "")
    git(site.folder, "init", "-b", "main")
    commit(
        site.folder, {"sources.toml": "# starter", "plugins/code.py": "old", ".gitignore": "__*"}
    )
    folder = tmp_path / "upstream"
    git(tmp_path, "clone", site.folder, folder)
    theirs = {"data/site.jsonl": "theirs", "data/days/2026/2026-03-01.jsonl": "theirs"}
    commit(folder, {"sources.toml": "# newer starter", "plugins/code.py": "new", **theirs})
    commit(folder, {"profiles.toml": "# changed", "content/post.md": "Theirs"})
    (site.folder / "profiles.toml").unlink()
    site.refresh()
    commit(site.folder, {"sources.toml": "# mine"})
    return folder


def test_a_fork_takes_the_new_code_and_keeps_its_sources_and_archive(site, upstream):
    archive = files_in(site.data)
    assert "kept your sources.toml" in site.tool("upgrade", "--from", upstream)
    assert (site.folder / "plugins/code.py").read_text() == "new"
    assert (site.folder / "sources.toml").read_text() == "# mine"
    assert files_in(site.data) == archive
    assert not [
        name for name in ("profiles.toml", "content/post.md") if (site.folder / name).exists()
    ]
    assert git(site.folder, "status", "--porcelain") == ""
    assert "already up to date" in site.tool("upgrade", "--from", upstream)


def test_a_fork_that_changed_the_same_code_is_left_as_it_was(site, upstream):
    commit(site.folder, {"plugins/code.py": "patched"})
    head, archive = git(site.folder, "rev-parse", "HEAD"), files_in(site.data)
    assert "both changed plugins/code.py" in site.tool("upgrade", "--from", upstream, ok=False)
    assert git(site.folder, "rev-parse", "HEAD") == head
    assert git(site.folder, "status", "--porcelain") == ""
    assert files_in(site.data) == archive


def test_a_bare_address_of_the_old_version_is_replaced(site):
    site.write("requirements-news.txt", "git+https://forge.example/r@old\njinja2==2.0\n")
    site.tool("upgrade")
    assert "@old" not in (site.folder / "requirements-news.txt").read_text()
