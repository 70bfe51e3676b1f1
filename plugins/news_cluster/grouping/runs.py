"""Keep one publisher's run of copied headlines from splitting a story.

An item is compared with its nearest neighbours only, and a word weighs by how rare it is. A long
run of copies spoils both, so the items are first grouped without the run's tail.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from ..model import Item
from ..text import words_of
from .linkage import FixedGroups, Groups

_LONGEST_HARMLESS = 12
_KEPT_OF_A_RUN = 3
_LIKE_SHARE = 0.6
_COPIED_SHARE = 0.7

# Groups the items at some positions. Fixed groups and the result count places among those.
Grouper = Callable[[Sequence[int], FixedGroups], Groups]


def group_around_runs(items: Sequence[Item], fixed: FixedGroups, grouper: Grouper) -> Groups:
    everything = range(len(items))
    words = [words_of(item.title) for item in items]
    runs = [run for run in _long_runs(items, words) if _is_copies(run, items, words)]
    tails = {position for run in runs for position in run[_KEPT_OF_A_RUN:]}
    if not tails:
        return grouper(everything, fixed)
    groups = _group_some([n for n in everything if n not in tails], fixed, grouper)
    group_of = {position: group for group in groups for position in group}
    for run in runs:
        story, author = group_of[run[0]], _author(items[run[0]])
        if any(_author(items[n]) != author for n in story):
            story += [position for position in run if position not in group_of]
    if sum(map(len, groups)) == len(items):
        return groups
    # Other tails may join these groups, which no longer join each other.
    return grouper(everything, FixedGroups(len(items), groups, sealed=everything))


def _author(item: Item) -> str:
    """Who worded the headline, which for an aggregator's item is not the outlet that it names."""
    return item.feed if item.relayed else item.outlet


def _long_runs(items: Sequence[Item], words: Sequence[frozenset[str]]) -> list[list[int]]:
    """Positions of one publisher's headlines that are all like the first of them."""
    runs: dict[int, list[int]] = {}
    heads_with: dict[tuple[str, str], list[int]] = defaultdict(list)
    for position, own in enumerate(words):
        author = _author(items[position])
        # A like headline must hold one of any so many words, and long words are the rarest.
        enough = sorted(own, key=lambda word: (-len(word), word))[: len(own) // 2 + 1]
        heads = sorted({head for word in enough for head in heads_with[author, word]})
        head = next((head for head in heads if _are_like(own, words[head])), position)
        runs.setdefault(head, []).append(position)
        for word in own if head == position else ():
            heads_with[author, word].append(position)
    return [run for run in runs.values() if len(run) > _LONGEST_HARMLESS]


def _are_like(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) >= _LIKE_SHARE * max(len(one), len(other))


def _is_copies(run: Sequence[int], items: Sequence[Item], words: Sequence[frozenset[str]]) -> bool:
    """Whether the run repeats one text of its own, or another publisher's headline.

    A series does not: others match one part of it, by the company or team that only it names.
    """
    texts = Counter(items[position].summary or items[position].title for position in run)
    if max(texts.values()) > _LONGEST_HARMLESS:
        return True
    counts = Counter(word for position in run for word in words[position])
    usual = {word for word, count in counts.items() if count > _KEPT_OF_A_RUN}
    copied = [
        headline
        for item, headline in zip(items, words, strict=True)
        if _author(item) != _author(items[run[0]])
        and len(headline & usual) > _COPIED_SHARE * len(headline)
    ]
    return any(counts.keys().isdisjoint(headline - usual) for headline in copied)


def _group_some(positions: Sequence[int], fixed: FixedGroups, grouper: Grouper) -> Groups:
    """The groups of these positions, with every published group still whole."""
    place = {position: n for n, position in enumerate(positions)}
    published = [[place[n] for n in group if n in place] for group in fixed.published]
    sealed = {place[n] for n in fixed.sealed if n in place}
    placed = grouper(positions, FixedGroups(len(positions), list(filter(None, published)), sealed))
    groups = [[positions[n] for n in group] for group in placed]
    group_of = {position: group for group in groups for position in group}
    for whole in fixed.published:
        kept = next((position for position in whole if position in place), None)
        if kept is None:
            groups.append(list(whole))
        else:
            group_of[kept] += [position for position in whole if position not in place]
    return groups
