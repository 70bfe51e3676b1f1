"""Names in the maintainer's files that match nothing, and so are probably misspelt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from .corrections.kinds import Remove, of_kind
from .corrections.removal import Removals
from .model import Item, Record
from .publishers.domains import outlet_of
from .settings.whole import Config
from .stories.mistakes import mistakes_in
from .stories.snapshot import Snapshot
from .text import fold


def mistakes(snapshot: Snapshot, config: Config) -> list[str]:
    """The notes and corrections that do nothing. Each begins with its file and line."""
    return [*config.faults, *mistakes_in(snapshot, config.notes)]


def unmatched_names(records: Mapping[str, Record], config: Config) -> Iterator[str]:
    """These can also be right: the text may be erased, or the publisher yet to appear."""
    items = [item for record in records.values() for item in record.items]
    yield from _doubtful_removals(records, items, config)
    yield from _unknown_names(items, config)


def _doubtful_removals(
    records: Mapping[str, Record], items: Sequence[Item], config: Config
) -> Iterator[str]:
    removals = Removals(config.corrections, records.values())
    removed = {item.domain for item in items if removals.concerns(item)}
    # The command writes the exact ones, and has checked their names.
    for each in (c for c in of_kind(config.corrections, Remove) if not c.exact):
        for target in each.targets:
            removal = Removals([replace(each, targets=(target,))], records.values())
            if not any(map(removal.concerns, items)):
                yield f"{each.place}: the archive has nothing from {target}"
            abroad = {item.domain for item in items if outlet_of(item.domain) == target}
            for domain in sorted(abroad - removed):
                yield (
                    f"{each.place}: {domain} stays on the site. If it is the same publisher as "
                    f"{target}, remove it too; if not, add `exact = true`"
                )


def _unknown_names(items: Sequence[Item], config: Config) -> Iterator[str]:
    if any(profile.sources for profile in config.profiles):
        known = {name for item in items for name in (item.publisher, item.domain, item.host)}
        known |= {name for source in config.sources for name in (source.name, source.url)}
        folded = set(map(fold, known))
        for profile in config.profiles:
            for name in (each for each in profile.sources if fold(each) not in folded):
                yield f"profile {profile.name!r}: no feed, publisher or domain is called {name!r}"
    named = [name for profile in config.profiles for name in profile.categories]
    for name in (*config.method.category_thresholds, *named):
        if not config.category_rules.named(name):
            yield f"there is no category {name!r}, which a profile or threshold names"
