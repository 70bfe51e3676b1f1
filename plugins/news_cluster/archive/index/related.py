"""Records that must be read together for any of them to come out right."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from ...corrections.kinds import Correction, Pin, Remove, of_kind
from ...corrections.targets import keys_in
from ...publishers.scope import Scope
from ..families import root
from .reader import Index, Place, Portion
from .summary import pairs_in, read_origin


class RelatedRecords:
    """Merges, subjects and corrections tie records into groups, across any number of days."""

    def __init__(self, index: Index, corrections: Iterable[Correction]) -> None:
        self._corrections = list(corrections)
        self._holders = _holders_of_targets(index, self._corrections)
        self._named = {
            each: {place for target in each.targets for place in self._holders.get(target, ())}
            for each in self._corrections
        }
        self._witnesses = _witnesses(index, self._corrections)
        self._groups_by_day: dict[date, list[frozenset[Place]]] = defaultdict(list)
        self._group_of: dict[Place, frozenset[Place]] = {}
        for group in _groups(index, self._named.values()):
            self._group_of |= dict.fromkeys(group, group)
            for day in {place.day for place in group}:
                self._groups_by_day[day].append(group)

    def named_by(self, kind: type[Correction]) -> set[Place]:
        """The records that corrections of this kind name."""
        return set().union(*(self._named[each] for each in of_kind(self._corrections, kind)))

    def holders_of(self, target: str) -> set[Place]:
        """The records that a correction's target leads to."""
        return self._holders.get(target, set())

    def pinned_between(self, first: date, last: date) -> set[Place]:
        pins = (pin for pin in of_kind(self._corrections, Pin) if first <= pin.value <= last)
        return {place for each in pins for place in self._named[each]}

    def completed(self, portion: Portion) -> Portion:
        """The portion with all the records that its own are tied to."""
        groups = {group for day in portion.days for group in self._groups_by_day.get(day, ())}
        places = portion.records | self._witnesses
        groups |= {self._group_of[place] for place in places if place in self._group_of}
        tied = places.union(*groups)
        return Portion(portion.days, frozenset(p for p in tied if p.day not in portion.days))

    def corrections_of(self, portion: Portion) -> list[Correction]:
        """Those that can change what is made from the portion."""
        return [
            each
            for each in self._corrections
            if isinstance(each, Remove) or any(place in portion for place in self._named[each])
        ]


def _holders_of_targets(index: Index, corrections: list[Correction]) -> dict[str, set[Place]]:
    naming = (each for each in corrections if not isinstance(each, Remove))
    keys = {target: keys_in(target) for each in naming for target in each.targets}
    holders = index.holders(set().union(*keys.values()))
    return {
        target: {place for key in own for place in holders.get(key, ())}
        for target, own in keys.items()
    }


def _groups(index: Index, named_together: Iterable[set[Place]]) -> list[frozenset[Place]]:
    """Each record is paired with a key, and those that a chain of keys connects are a group."""
    pairs: list[tuple[Place, str]] = []
    merged_into = set()
    for day, summary in index.summaries.items():
        merges = list(pairs_in(summary.merges))
        merged_into |= {parent for _, parent in merges}
        pairs += [(Place(day, own), key) for own, key in (*merges, *pairs_in(summary.subjects))]
    if merged_into:
        for day, summary in index.summaries.items():
            parents_here = merged_into.intersection(summary.ids.split())
            pairs += [(Place(day, key), key) for key in parents_here]
    pairs += [(place, min(places).id) for places in named_together for place in places]
    parents: dict[str, str] = {}
    for place, key in pairs:
        own, other = root(place.id, parents), root(key, parents)
        if own != other:
            parents[own] = other
    groups = defaultdict(set)
    for place, _ in pairs:
        groups[root(place.id, parents)].add(place)
    return list(map(frozenset, groups.values()))


def _witnesses(index: Index, corrections: list[Correction]) -> set[Place]:
    """A record for each byline from which a removal learns whom it covers."""
    removals = of_kind(corrections, Remove)
    if not removals:
        return set()
    oldest: dict[str, tuple[date, str]] = {}
    for day, summary in reversed(index.summaries.items()):
        places = ((day, record_id) for record_id in summary.origin_ids.split())
        oldest.update(zip(summary.origins.splitlines(), places, strict=True))
    bylines = {line: read_origin(line).byline for line in oldest}
    known = set(bylines.values())
    scopes = [Scope.of(target, each.exact, known) for each in removals for target in each.targets]
    # An exact domain needs no bylines.
    domains = {b.domain for b in known for scope in scopes if scope.name and scope.covers(b)}
    return {Place(*oldest[line]) for line, byline in bylines.items() if byline.domain in domains}
