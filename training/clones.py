"""Read files from the history of a git repository, without checking them out."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path


class GitError(Exception):
    """Git is missing, or could not do what was asked."""


def clone_of(repository: str, folder: Path, host: str) -> Path:
    """The clone at `folder`/OWNER/NAME. It is made from `host` if it is not there."""
    clone = folder / repository
    if not clone.exists():
        _git("clone", "--quiet", "--bare", "--", f"{host.rstrip('/')}/{repository}", str(clone))
    return clone


def files_at(clone: Path, commit: str, path: str) -> Iterator[bytes]:
    """The file at `path` in a commit, or each file under it if it is a folder."""
    for line in _git("-C", str(clone), "ls-tree", "-r", commit, "--", path).splitlines():
        blob = line.split()[2].decode()
        yield _git("-C", str(clone), "cat-file", "blob", blob)


def commits_since(clone: Path, commit: str, path: str, day: str) -> list[str]:
    """The commits that changed `path`, from the start of a day in UTC up to `commit`."""
    since = f"--since={day}T00:00:00Z"
    commits = _git("-C", str(clone), "rev-list", "--reverse", since, commit, "--", path)
    return commits.decode().split()


def _git(*arguments: str) -> bytes:
    # For a repository that is gone, git would otherwise ask for a password.
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, env=environment)
    except FileNotFoundError:
        raise GitError("git is not installed") from None
    if done.returncode:
        raise GitError(" ".join(done.stderr.decode(errors="replace").split()))
    return done.stdout
