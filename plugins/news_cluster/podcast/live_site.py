"""Take recordings back from the live site, which still has them when the cache is lost."""

import json
from collections.abc import Iterable, Iterator

from ..errors import Fault, FeedError
from ..feeds.download import Request, download
from ..feeds.network import Network
from ..model import Script
from ..views import paths
from .recordings import Recordings
from .show import Episode

_SECONDS = 20


def fetched_back(
    scripts: Iterable[Script], site_url: str, recordings: Recordings
) -> Iterator[Episode]:
    """Those that it has of these very scripts, so that no removed word returns."""

    def fetch(path: str) -> bytes:
        response = download(Request(f"{site_url}/{path}"), _SECONDS, Network())
        if response.status != 200:
            raise FeedError(Fault.HTTP, f"HTTP {response.status}")
        return response.body

    for script in scripts:
        try:
            facts = fetch(paths.recording_facts(script))
            version = script.version(json.loads(facts)["manner"])
            audio = fetch(paths.recording_file(script.day, version, "mp3"))
        except FeedError as error:
            if error.fault != Fault.HTTP:  # it cannot be reached, and each try takes time
                return
        except (ValueError, TypeError, KeyError):  # some hosts answer any address with a page
            continue
        else:
            yield from filter(None, [recordings.put_back(script, facts, audio)])
