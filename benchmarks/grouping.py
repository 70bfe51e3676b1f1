"""Group COUNT generated items with METHOD, or the real days in the given files."""

import sys
import time
from pathlib import Path

from news_cluster.config.method import MethodChoice
from news_cluster.evaluation.labelled import clean_rows, read_rows
from news_cluster.grouping.methods import group

from .generate import Newsroom


def main(method: str, *inputs: str) -> None:
    if inputs[0].isdigit():
        items = Newsroom().items(int(inputs[0]))
    else:
        items = [item for path in inputs for item in clean_rows(read_rows(Path(path)))]
    group(items[:3], MethodChoice(method))  # so that imports are not timed
    started = time.perf_counter()
    groups = group(items, MethodChoice(method))
    seconds, largest = time.perf_counter() - started, max(map(len, groups))
    print(
        f"{len(items):,} items in {seconds:.2f} s; {len(groups):,} stories, "
        f"the largest of {largest}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
