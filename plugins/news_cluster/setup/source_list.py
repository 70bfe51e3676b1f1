"""The sources file as the answers would leave it."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from ..addresses.feed_address import Address
from ..config.editing import append_tables, editable_file
from ..config.opml import SOURCE
from ..config.sources import sources_from_file, tables_of_file
from ..config.tables import Table
from ..errors import NewsClusterError
from ..feeds.document import Discovered
from ..files import read_text
from ..text import Say
from .answers import NONE, Answers
from .exchange import imported, read_import
from .new_source import described, find_source, keys_of
from .starters import NOTICE, STARTERS, Starter, is_untouched

_OWN_LIST = "# The site's own feeds. Only url is required; docs/sources.md lists the other keys."
_AT_ONCE = 8


@dataclass
class Draft:
    file: Path  # where it stands until the rest is known to be sound
    is_new: bool = False  # it takes the place of the site's list
    former: Starter | None = None  # the one that the list which it replaces began as
    starter: Starter | None = None
    found: list[Discovered] = field(default_factory=list)


def draft_list(
    answers: Answers, current: Path | None, has_archive: bool, file: Path, say: Say
) -> Draft:
    """`current` is the site's own file, unless its sources stand in its settings."""
    old = read_text(current) if current and current.suffix.lower() == ".toml" else ""
    began = next((name for name, each in STARTERS.items() if each.began(old)), "")
    began = NONE if _OWN_LIST in old.splitlines() else began
    unchosen = is_untouched(old) and not has_archive
    wanted, draft = answers.starter or (NONE if unchosen else began), Draft(file)
    # A list that stands in the settings has no file to be kept in, so it is never replaced.
    if wanted == began or current is None:
        content = editable_file(current).read_bytes()
        file.write_bytes(old.removeprefix(NOTICE).encode() if is_untouched(old) else content)
    else:
        draft = Draft(file, True, STARTERS.get(began), STARTERS.get(wanted))
        file.write_bytes((draft.starter.text if draft.starter else f"{_OWN_LIST}\n").encode())
    draft.found = list(_found(answers.feeds or (), say))
    tables = [Table(SOURCE, keys_of(each), "a feed") for each in draft.found]
    tables += read_import(answers.opml, say) if answers.opml else []
    if entries := imported(tables, tables_of_file(file), say):
        append_tables(file, entries, sources_from_file)
    if (answers.feeds and not tables) or (answers.opml and not sources_from_file(file)):
        raise NewsClusterError("No feed was found to add, so nothing was changed.")
    return draft


def _found(addresses: Sequence[str], say: Say) -> Iterator[Discovered]:
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for search in [pool.submit(_find, typed) for typed in addresses]:
            try:
                yield search.result()
            except NewsClusterError as error:
                say(f"Left out {error}")
            else:
                say(f"Found {described(search.result())}")


def _find(typed: str) -> Discovered:
    shown = re.sub(r"[^/]*@|\?.*", "", typed)  # without what may be a credential
    if typed.lower().endswith(".opml"):
        raise NewsClusterError(f"{shown}: give an OPML file as the answer to its own question.")
    try:
        address = Address.parse(typed)
    except ValueError as error:
        raise NewsClusterError(f"{shown}: it {error}.") from None
    return find_source(address)


def set_aside(file: Path) -> Path:
    """Rename a list that is replaced, to a name that no earlier one has."""
    kept = file.with_name(f"{file.name}.old")
    while kept.exists():
        kept = kept.with_name(f"{kept.name}.old")
    return file.rename(kept)
