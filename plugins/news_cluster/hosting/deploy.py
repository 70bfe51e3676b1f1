"""What is deployed of a finished build, and whether the live site has it."""

import json
import os
import re
import shutil
import time
from collections.abc import Collection, Mapping
from pathlib import Path

from ..errors import FeedError, NewsClusterError
from ..feeds.download import Request, download
from ..feeds.network import Network
from ..hashing import hash_of_bytes
from ..text import fingerprint
from ..views import paths
from .report import read_built

_POLL_SECONDS = 10
_REFUSALS = (401, 403, 429, 451)


def stamp_site(output: Path, fingerprints: Mapping[str, str]) -> None:
    """Publish a hash of the whole site, which any new theme or post changes.

    The files with a fingerprint count through the manifest, which saves reading them.
    """
    files = {path.relative_to(output).as_posix(): path for path in output.rglob("*")}
    others = (
        name for name in sorted(files) if not fingerprints.get(name) and files[name].is_file()
    )
    stamp = fingerprint(*((name, hash_of_bytes(files[name].read_bytes())) for name in others))
    document = json.loads(read_built(output, paths.STORIES_JSON)) | {"site": stamp}
    text = json.dumps(document, ensure_ascii=False)
    (output / paths.STORIES_JSON).write_bytes(f"{text}\n".encode())
    (output / paths.STAMP).write_bytes(f"{stamp}\n".encode())


def stage(output: Path, target: Path, kept_work: Collection[Path]) -> None:
    """Put the site in `target` with its hidden files, such as .well-known/, but no `kept_work`."""

    def left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if Path(folder, name) in kept_work]

    def link(source: str, destination: str) -> None:
        try:
            os.link(os.path.realpath(source), destination)
        except OSError:  # it is on another disk
            shutil.copy2(source, destination)

    shutil.copytree(output, target, ignore=left_out, copy_function=link, dirs_exist_ok=True)


def check_live(output: Path, site_url: str, seconds: float) -> str:
    """What was found. Pages can report a deploy as done and go on serving the one before."""
    stamp, deadline = read_built(output, paths.STAMP), time.monotonic() + seconds
    while True:
        # The query may get past the cache in front of Pages, which holds a file for ten minutes.
        url = f"{site_url}/{paths.STAMP}?build={fingerprint(time.time())}"
        try:
            response = download(Request(url), 30, Network())
        except FeedError as error:
            cause = str(error)
        else:
            if response.body == stamp:
                return f"{site_url} serves this build"
            if response.status in _REFUSALS:  # as a shield against robots may, for good
                return f"{site_url} refuses this machine (HTTP {response.status}), so is unchecked"
            is_stamp = re.fullmatch(rb"[0-9a-f]{12}\n", response.body)
            cause = "an earlier build" if is_stamp else f"HTTP {response.status}, and no stamp"
        if time.monotonic() >= deadline:
            raise NewsClusterError(
                f"{site_url} does not serve this build ({cause}). Start a new run."
            )
        time.sleep(min(_POLL_SECONDS, seconds))
