"""Commit the archive and push it."""

import subprocess
import time
from functools import partial
from pathlib import Path

from ..errors import NewsClusterError

_ATTEMPTS = 5
_BOT = {
    "user.name": "github-actions[bot]",
    "user.email": "41898282+github-actions[bot]@users.noreply.github.com",
}


def run_git(folder: Path, *arguments: str, must: bool = True) -> subprocess.CompletedProcess[str]:
    identity = [part for pair in _BOT.items() for part in ("-c", "=".join(pair))]
    command = ["git", *identity, *arguments]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if must and run.returncode:
        raise NewsClusterError(f"git {arguments[0]} failed: {run.stderr.strip()}")
    return run


def save_archive(folder: Path, message: str, only_if_changed: bool = False) -> bool:
    """Whether it made a commit. Nothing outside `folder` is committed.

    Pages tells deploys apart by their commit, so a run with nothing to save still makes one.
    """

    git = partial(run_git, folder)
    if not folder.is_dir():
        raise NewsClusterError(f"There is no archive in {folder} to save.")
    if git("check-ignore", "site.jsonl", must=False).returncode == 0:
        raise NewsClusterError(
            f"git ignores {folder}, so the archive would be lost. Edit .gitignore."
        )
    git("add", "--all", ".")
    if only_if_changed and git("diff", "--cached", "--quiet", ".", must=False).returncode == 0:
        return False
    git("commit", "--allow-empty", "--message", message, ".")
    branch = git("symbolic-ref", "--short", "HEAD").stdout.strip()
    for attempt in range(_ATTEMPTS):
        push = git("push", "origin", f"HEAD:{branch}", must=False)
        if push.returncode == 0:
            return True
        time.sleep(attempt)
        rebase = git("pull", "--rebase", "--autostash", "origin", branch, must=False)
        if rebase.returncode and git("rebase", "--abort", must=False).returncode == 0:
            raise NewsClusterError(
                "The archive was changed elsewhere during this run, so nothing was pushed. "
                "The next run starts from that version."
            )
    raise NewsClusterError(f"The archive could not be pushed: {push.stderr.strip()}")
