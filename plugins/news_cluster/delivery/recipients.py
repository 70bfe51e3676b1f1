"""Who is on which list. That comes only from the environment, and is never stored or printed."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..config.profiles import DIGEST, EDITION_LISTS, Profile
from ..text import name_slug

# Splits a line into its list's name, which may be blank, its addresses, and what is wrong in it.
LineReader = Callable[[str], tuple[str, list[str], list[str]]]


@dataclass(frozen=True)
class Recipient:
    list_name: str
    number: int  # the place in that list, from 1, which is how the log names a recipient
    address: str = field(repr=False)


@dataclass(frozen=True)
class Lists:
    addresses: dict[str, list[str]] = field(repr=False)  # by the name of their list
    mistakes: list[str] = field(default_factory=list)  # each says what was passed over

    @property
    def recipients(self) -> list[Recipient]:
        return [
            Recipient(name, number, address)
            for name, own in self.addresses.items()
            for number, address in enumerate(own, 1)
        ]


def read_lists(variable: str, read_line: LineReader, profiles: Iterable[Profile]) -> Lists:
    """A line with no name is for the digest. A mistake in one line holds up no other."""
    known = {*EDITION_LISTS, *(profile.slug for profile in profiles)}
    lists: dict[str, dict[str, str]] = defaultdict(dict)
    mistakes = []
    for number, line in enumerate(os.environ.get(variable, "").strip("\ufeff\n").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        name, addresses, faults = read_line(line.strip())
        slug = name_slug(" ".join(name.split())) if name else DIGEST
        if slug not in known:
            addresses = []
            faults = [f'the name before ":" is not a profile, {" or ".join(EDITION_LISTS)}.']
        mistakes += [f"{variable}, line {number}: {fault}" for fault in faults]
        for address in addresses:
            lists[slug][address.lower()] = address
    return Lists({name: list(own.values()) for name, own in lists.items()}, mistakes)
