"""Bring a blog or a fork up to a newer version, and keep what its maintainer made."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from ..errors import NewsClusterError
from ..files import read_text
from . import blog_files
from .blog_files import DISTRIBUTION, REQUIREMENTS, WORKFLOW_FILE
from .own_folders import keep_out_of_own_folders
from .repository import run_git

_OWN_FILES = re.compile(
    r"[^/]*conf\.py|(sources.*|corrections|profiles)\.toml|pronunciations\.txt|(content|notes)/.*"
)
_BUILD_STEP = re.compile(r"(?m)^ {6}- name: Build\n(?: {8}.*\n)+")
_SECRET = re.compile(r"(?m)^ {10}\w+: .*\bsecrets\..*\n")
_SECRETS_GO_AFTER = re.compile(r"(?m)^ +# For a private feed.*\n")
_SCHEDULE = re.compile(r"(?m)(?:^ +- cron:.*\n)+")


def upgrade_blog(settings_file: Path, settings: Mapping[str, Any]) -> Iterator[str]:
    """Have the workflow run the version that is installed here. Yields a line about each file."""
    root, pins = settings_file.parent, blog_files.installed_pins()
    if not (root / REQUIREMENTS).exists():
        raise NewsClusterError(
            f"There is no {REQUIREMENTS} here. In a blog, run `news-cluster init` first. "
            "In a fork, name the repository to upgrade from: news-cluster upgrade --from URL"
        )
    yield from keep_out_of_own_folders(settings_file, settings)
    address = blog_files.install_address()
    requirements = blog_files.requirements_text(address, pins)
    workflow = blog_files.workflow_text(settings_file, settings)
    for name, text, carry_over in (
        (REQUIREMENTS, requirements, _with_own_requirements),
        (WORKFLOW_FILE, workflow, _with_own_secrets_and_schedule),
    ):
        path = root / name
        old = read_text(path) if path.exists() else ""
        new = carry_over(text, old)
        if new == old:
            yield f"{name} is up to date"
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        if old:
            path.with_name(f"{path.name}.old").write_text(old, encoding="utf-8")
        path.write_text(new, encoding="utf-8")
        yield f"renewed {name}" + (f"; look in {path.name}.old for any edit to redo" if old else "")
    yield from blog_files.conflicts(root / "requirements.txt", pins)
    yield from blog_files.unreachable(address)


def _with_own_requirements(text: str, old: str) -> str:
    """The maintainer's extras stay, and so do the packages that this version does not pin."""
    lines = list(filter(None, old.splitlines()))
    ours = re.search(rf"(?m)^{DISTRIBUTION}(\[.*?\])?", old)
    if ours:
        text = text.replace(DISTRIBUTION, ours[0], 1)
    else:  # its line was changed to a bare address
        lines = lines[1:]
    pinned = set(map(_package_in, text.splitlines()))
    own = [line for line in lines if _package_in(line) not in pinned]
    return "\n".join([*text.splitlines(), *own]) + "\n"


def _package_in(line: str) -> str:
    return canonicalize_name(re.split(r"[^\w.-]", line.strip())[0])


def _with_own_secrets_and_schedule(text: str, old: str) -> str:
    stock = _build_secrets(text)
    own = [line for line in _build_secrets(old) if line not in stock]
    own_names = {line.partition(":")[0] for line in own}
    for line in stock:
        if line.partition(":")[0] in own_names:  # it is taken from a secret of another name
            text = text.replace(line, "")
    secrets = "".join(own)
    text = _SECRETS_GO_AFTER.sub(lambda comment: comment[0] + secrets, text)
    schedule = _SCHEDULE.search(old)
    return _SCHEDULE.sub(lambda _: schedule[0], text) if schedule else text


def _build_secrets(workflow: str) -> list[str]:
    build_step = _BUILD_STEP.search(workflow)
    return _SECRET.findall(build_step[0]) if build_step else []


def upgrade_fork(root: Path, archive: Path, upstream: str) -> Iterator[str]:
    """Merge the upstream repository. The archive and the site's own files stay as they are."""
    git = partial(run_git, root)
    if git("status", "--porcelain", "--untracked-files=no").stdout:
        raise NewsClusterError("There are uncommitted changes. Commit them, then upgrade.")
    git("fetch", "--", upstream)
    if git("merge-base", "--is-ancestor", "FETCH_HEAD", "HEAD", must=False).returncode == 0:
        yield "already up to date"
        return
    merge = git("merge", "--no-ff", "--no-commit", "FETCH_HEAD", must=False)
    if git("rev-parse", "--verify", "--quiet", "MERGE_HEAD", must=False).returncode:
        raise NewsClusterError(f"git merge failed: {merge.stderr.strip()}")
    try:
        kept = _keep_own_files(root, archive)
        conflicts = git("diff", "--name-only", "--diff-filter=U").stdout.splitlines()
        if conflicts:
            raise NewsClusterError(
                f"You and upstream have both changed {', '.join(conflicts)}. Nothing was changed. "
                f"Merge by hand, and keep your own archive: git pull --no-rebase {upstream}"
            )
        git("commit", "--message", "Upgrade news_cluster")
    except NewsClusterError:
        git("merge", "--abort")
        raise
    yield from (f"kept your {name}, which upstream has changed" for name in kept)
    yield "merged. Read CHANGELOG.md, run `pip install -r requirements.txt`, and push"


def _keep_own_files(root: Path, archive: Path) -> list[str]:
    """Undo what the merge did to them, as upstream may publish a site of its own.

    Returns their names, without the archive's.
    """
    git = partial(run_git, root)
    changed = git("diff", "--cached", "--name-only", "--no-renames", "-z").stdout.split("\0")[:-1]
    named = [name for name in changed if _OWN_FILES.fullmatch(name)]
    archived = [name for name in changed if (root / name).is_relative_to(archive.resolve())]
    in_head = set(git("ls-tree", "-r", "--name-only", "-z", "HEAD").stdout.split("\0"))
    for name in (*named, *archived):
        undo = ["checkout", "HEAD"] if name in in_head else ["rm", "--force", "--quiet"]
        git(*undo, "--", f":(literal){name}")
    return named
