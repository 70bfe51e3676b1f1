"""Score a method on labelled days, at one threshold or several."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ..config.method import MethodChoice
from ..grouping.methods import group, threshold_of
from .labelled import LabelledDay
from .scores import b_cubed, clusterclipping_precision, companion_score, true_stories

MEASURES = ("precision", "recall", "F1", "B-cubed", "ClusterClipping")
_SWEEPS = {
    "jaccard": (0.02, 0.03, 0.04, 0.05, 0.06, 0.1, 0.15, 0.2, 0.3),
    "tfidf": (0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5),
}
_USUAL_SWEEP = (0.2, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7)


@dataclass(frozen=True)
class Result:
    choice: MethodChoice
    threshold: float
    by_day: dict[str, tuple[float, ...]]  # in the order of MEASURES

    @property
    def mean(self) -> tuple[float, ...]:
        return tuple(map(fmean, zip(*self.by_day.values(), strict=True)))

    @property
    def f1(self) -> float:
        return self.mean[MEASURES.index("F1")]

    @property
    def label(self) -> str:
        return self.choice.name + ("" if self.choice.drop_stop_words else ", stop words kept")


def evaluate(
    days: Sequence[LabelledDay], choice: MethodChoice, thresholds: Sequence[float] = ()
) -> list[Result]:
    results = [Result(choice, threshold, {}) for threshold in thresholds or [threshold_of(choice)]]
    for day in days:
        for result in results:
            # Nothing is shared between thresholds: what `group` compares depends on its threshold.
            positions = group(day.items, replace(choice, threshold=result.threshold))
            groups = [[day.items[n].id for n in story] for story in positions]
            score = companion_score(day, groups)
            result.by_day[day.name] = (
                score.precision,
                score.recall,
                score.f1,
                b_cubed(day, groups).f1,
                clusterclipping_precision(true_stories(day), groups),
            )
    return results


def sweep(
    days: Sequence[LabelledDay], choice: MethodChoice, thresholds: Sequence[float] = ()
) -> Iterator[Result]:
    # The learned scorers were fitted without stop words, so they have no other setting.
    for drop in (True,) if choice.similarity in ("learned", "semantic") else (True, False):
        tried = thresholds or _SWEEPS.get(choice.similarity, _USUAL_SWEEP)
        yield from evaluate(days, replace(choice, drop_stop_words=drop), tried)
