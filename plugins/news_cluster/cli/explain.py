"""`explain`: why two items are together or apart."""

import argparse

from ..build import read_archive
from ..corrections.kinds import Merge, Split
from ..corrections.targets import TargetFinder
from ..errors import NewsClusterError
from .finding import matching_items, the_one
from .shared import Commands, add_command, site_config


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "explain", _explain, "say why two items are together or apart")
    parser.add_argument(
        "items", nargs=2, metavar="ITEM", help="its address, or words of its headline"
    )


def _explain(args: argparse.Namespace) -> None:
    from ..grouping.explain import explain
    from ..grouping.methods import threshold_of

    config = site_config(args)
    archived = read_archive(config).whole
    finder = TargetFinder(archived.records)
    (story, one), (other_story, other) = (
        the_one(t, matching_items(t, archived.every_story, finder)) for t in args.items
    )
    if one is other:
        raise NewsClusterError("Both name the same item.")
    # Words weigh by how common they were around then, so rebuild that window.
    end = max(one.seen, other.seen)
    window = [
        i
        for s in archived.every_story
        for i in s.items
        if end - config.windows.usual <= i.time <= end
    ]
    items = list({item.id: item for item in (*window, *story.items, *other_story.items)}.values())
    at = {item.id: n for n, item in enumerate(items)}
    together = story is other_story
    first = [at[one.id]] if together else [at[item.id] for item in story.items]
    second = [at[item.id] for item in other_story.items if item is not one]
    reasons = explain(items, (at[one.id], at[other.id]), (first, second), config.method)
    threshold = max(
        threshold_of(config.method, config.category_rules.of([i])) for i in (one, other)
    )

    for label, item, held in (("A", one, story), ("B", other, other_story)):
        print(f"{label}: {item.title}\n   {item.publisher}, in story {held.id}: {item.url}")
    print(f"\nThey are {'together' if together else 'apart'}.")
    print(
        f"Score {reasons.score:.2f}; the threshold is {threshold:g} (method: {config.method.name})."
    )
    between = "A and the rest of its story" if together else "their two stories"
    print(f"Score between {between}: {reasons.group_score:.2f}.")
    if together and (apart := [item for item in (one, other) if item in story.background]):
        print(f"In its story, {'both are' if apart[1:] else 'one is'} background, and not counted.")
    records = [record for held in (story, other_story) for record in held.records]
    named = {
        finder.record(t)
        for c in config.corrections
        if isinstance(c, Split | Merge)
        for t in c.targets
    }
    if any(record.split or record in named for record in records):
        print("A correction applies here, and overrules the scores.")
    elif together != (reasons.group_score >= threshold):
        print("They were placed when less was known, and published items are not moved.")
    print(
        "Shared terms:",
        ", ".join(f"{word} {part:.2f}" for word, part in reasons.shared if part >= 0.005) or "none",
    )
    print("Only in A:", ", ".join(reasons.unshared[0]) or "none")
    print("Only in B:", ", ".join(reasons.unshared[1]) or "none")
    if reasons.signs:
        print("Also weighed:", "; ".join(reasons.signs))
