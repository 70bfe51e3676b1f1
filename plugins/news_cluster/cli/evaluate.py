"""`evaluate`: score methods on labelled days."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from ..config.method import METHOD_CHECKS, MethodChoice
from ..errors import NewsClusterError
from .shared import Commands, add_command, checked


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "evaluate", _evaluate, "score grouping methods on labelled days")
    add = parser.add_argument
    add("labels", nargs="+", type=Path, help="label files")
    add("--days", type=Path, help="the folder of the days that they name (default: a days/ nearby)")
    add("--method", action="append", type=checked(METHOD_CHECKS["name"]), help="may be repeated")
    add(
        "--threshold",
        action="append",
        type=checked(METHOD_CHECKS["threshold"]),
        help="may be repeated",
    )
    add("--keep-stop-words", action="store_true")
    add("--model", default=MethodChoice().model, help="for the semantic method")
    add("--sweep", action="store_true", help="try many thresholds, with and without stop words")
    add("--chart", type=Path, metavar="FILE.svg", help="draw the results")
    add("--at-least", type=float, default=0, metavar="F1", help="exit 1 if a mean F1 is below this")


def _evaluate(args: argparse.Namespace) -> int:
    from ..evaluation.chart import draw
    from ..evaluation.labelled import read_labelled
    from ..evaluation.sweep import MEASURES, evaluate, sweep

    if args.chart and args.chart.suffix.lower() != ".svg":
        raise NewsClusterError("The chart is drawn as SVG. Give a file name that ends in .svg.")
    days, results = [read_labelled(path, args.days) for path in args.labels], []
    print(f"{'method':38} {'threshold':>9} {'day':18}", *(f"{name:>9}" for name in MEASURES))

    def show(label: str, threshold: float, day: str, scores: Sequence[float]) -> None:
        print(
            f"{label:38} {threshold:9g} {day:18}",
            *(f"{score:9.3f}" for score in scores),
            flush=True,
        )

    for name in args.method or ["default"]:
        choice = MethodChoice(name, drop_stop_words=not args.keep_stop_words, model=args.model)
        for result in (sweep if args.sweep else evaluate)(days, choice, args.threshold or ()):
            results.append(result)
            for day, scores in result.by_day.items() if days[1:] and not args.sweep else ():
                show(result.label, result.threshold, day, scores)
            show(result.label, result.threshold, "mean" if days[1:] else days[0].name, result.mean)
    if args.chart:
        args.chart.write_text(draw(results), encoding="utf-8")
    return int(any(result.f1 < args.at_least for result in results))
