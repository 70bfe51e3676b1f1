"""The choice of a grouping method, apart from the heavy code that runs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from . import values

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
SIMILARITIES = ("learned", "semantic", "tfidf", "jaccard", "levenshtein")
LINKAGES = ("judged", "average", "components", "star", "cliques")
PRESETS = {
    "default": "judged+learned",
    "semantic": "judged+semantic",
    "decodifica": "components+tfidf",
    "star": "star+jaccard",
    "cliques": "cliques+jaccard",
}


@dataclass(frozen=True)
class MethodChoice:
    name: str = "default"
    threshold: float | None = None
    category_thresholds: Mapping[str, float] = field(default_factory=dict)
    drop_stop_words: bool = True
    model: str = DEFAULT_MODEL
    cache: Path | None = None

    def variant(self, name: str | None, threshold: float | None) -> "MethodChoice":
        """Another method or threshold, with the same embedding model and cache."""
        return MethodChoice(name or self.name, threshold, model=self.model, cache=self.cache)

    @property
    def is_decodifica(self) -> bool:
        return _parts(self.name) == _parts("decodifica")

    @property
    def linkage(self) -> str:
        return _parts(self.name)[0]

    @property
    def similarity(self) -> str:
        return _parts(self.name)[1]


def _parts(name: str) -> tuple[str, str]:
    linkage, _, similarity = PRESETS.get(name, name).partition("+")
    return linkage, similarity


def _name(value: object) -> str:
    name = values.text(value).lower().replace(" ", "")
    linkage, similarity = _parts(name)
    if linkage not in LINKAGES or similarity not in SIMILARITIES:
        raise ValueError(
            f"must be one of {', '.join(PRESETS)}, or LINKAGE+SIMILARITY "
            f"from {', '.join(LINKAGES)} and {', '.join(SIMILARITIES)}"
        )
    if linkage == "judged" and similarity not in ("learned", "semantic"):
        raise ValueError("can join judged only with learned or semantic, whose scores it knows")
    return name


METHOD_CHECKS: dict[str, values.Check] = {"name": _name, "threshold": values.number(0.001, 1)}
