"""Draw a sweep as SVG: a panel for each measure, a line for each method."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment

from .sweep import MEASURES, Result

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")


def draw(results: Sequence[Result]) -> str:
    lines = defaultdict(list)
    for result in sorted(results, key=lambda each: each.threshold):
        lines[result.label].append(result)
    names = list(dict.fromkeys(result.choice.name for result in results))
    source = Path(__file__).with_name("chart.svg.jinja").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(source).render(
        lines=lines,
        colours={name: _COLOURS[n % len(_COLOURS)] for n, name in enumerate(names)},
        panels=[(name, MEASURES.index(name)) for name in ("F1", "ClusterClipping")],
        widest=max(result.threshold for result in results),
    )
