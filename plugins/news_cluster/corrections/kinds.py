"""A class for each kind of correction: the maintainer's last word on a story."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, ClassVar, Self, TypeVar

from ..config import values


@dataclass(frozen=True)
class Correction:
    """One entry of the corrections file. `kind` heads it there, and names its command."""

    kind: str = field(init=False)
    targets: tuple[str, ...]  # stories or items, each by its id or address
    place: str = ""  # its file and line

    summary: ClassVar[str]
    target_key: ClassVar[str] = "story"
    target_help: ClassVar[str] = "the story's id or address"
    least_targets: ClassVar[int] = 1
    names_items: ClassVar[bool] = False  # so a story's id will not do
    further_keys: ClassVar[Mapping[str, values.Check]] = {}

    @classmethod
    def from_entry(cls, entry: Mapping[str, Any], place: str) -> Self:
        return cls(entry.get(cls.target_key, ()), place)

    def as_entry(self) -> dict[str, object]:
        return {self.target_key: list(self.targets) if self.targets[1:] else self.targets[0]}

    def without_place(self) -> Self:
        """As it counts in a hash, since its line in its file changes nothing on the site."""
        return replace(self, place="")

    def missing_part(self) -> str:
        """What it needs before it can do anything, if it is incomplete."""
        if len(self.targets) >= self.least_targets:
            return ""
        return (
            "names two different stories"
            if self.least_targets > 1
            else f"names its {self.target_key}"
        )


@dataclass(frozen=True)
class Split(Correction):
    kind: str = field(init=False, default="split")
    together: bool = False  # its items are listed under `items`, and so make one story

    summary = "move items out into one story of their own"
    target_key, target_help, names_items = "item", "an item's address", True
    further_keys: ClassVar = {"items": values.texts}

    @classmethod
    def from_entry(cls, entry: Mapping[str, Any], place: str) -> Self:
        return cls(entry.get("item", ()) + entry.get("items", ()), place, "items" in entry)

    def as_entry(self) -> dict[str, object]:
        return {"items": list(self.targets)} if self.targets[1:] else super().as_entry()


@dataclass(frozen=True)
class Merge(Correction):
    kind: str = field(init=False, default="merge")

    summary = "join stories; the first keeps its page"
    target_key, target_help, least_targets = "stories", "story ids or addresses", 2


@dataclass(frozen=True)
class Lead(Correction):
    kind: str = field(init=False, default="lead")

    summary = "make an item its story's lead"
    target_key, target_help, names_items = "item", "the item's address", True


@dataclass(frozen=True)
class Detach(Correction):
    kind: str = field(init=False, default="detach")

    summary = "take a story out of its subject"


@dataclass(frozen=True)
class Hide(Correction):
    kind: str = field(init=False, default="hide")

    summary = "take a story off the site"


@dataclass(frozen=True)
class Remove(Correction):
    """Its targets are publishers, each by its name or domain."""

    kind: str = field(init=False, default="remove")
    keep_headlines: bool = False
    exact: bool = False  # a domain stands for itself alone

    summary = "take a publisher's text off the site"
    target_key, target_help = "publisher", "the publisher's name or domain"
    further_keys: ClassVar = {"keep_headlines": values.flag, "exact": values.flag}

    @classmethod
    def from_entry(cls, entry: Mapping[str, Any], place: str) -> Self:
        flags = (entry.get(key, False) for key in cls.further_keys)
        return cls(entry.get("publisher", ()), place, *flags)

    def as_entry(self) -> dict[str, object]:
        flags = {"keep_headlines": self.keep_headlines, "exact": self.exact}
        return super().as_entry() | {key: True for key, is_set in flags.items() if is_set}


@dataclass(frozen=True, slots=True)
class Remarks:
    """All that the editor has said of one story."""

    headline: str = ""
    category: str = ""
    notes: tuple[str, ...] = ()  # in Markdown
    pinned_on: tuple[date, ...] = ()


NO_REMARKS = Remarks()


@dataclass(frozen=True)
class Remark(Correction):
    """A correction with one value, which changes only how a story is shown.

    The first of `further_keys` is the value's key. The others are accepted in its place.
    """

    value: Any = None

    @classmethod
    def value_key(cls) -> str:
        return next(iter(cls.further_keys))

    @classmethod
    def from_entry(cls, entry: Mapping[str, Any], place: str) -> Self:
        given = (entry[key] for key in cls.further_keys if key in entry)
        return cls(entry.get(cls.target_key, ()), place, next(given, None))

    def as_entry(self) -> dict[str, object]:
        return super().as_entry() | {self.value_key(): str(self.value)}

    def missing_part(self) -> str:
        return super().missing_part() or ("" if self.value else f"has its {self.value_key()}")

    def added_to(self, remarks: Remarks) -> Remarks:
        raise NotImplementedError


@dataclass(frozen=True)
class Pin(Remark):
    kind: str = field(init=False, default="pin")

    summary = "put a story first for a day"
    further_keys: ClassVar = {"day": values.day, "date": values.day}

    def added_to(self, remarks: Remarks) -> Remarks:
        return replace(remarks, pinned_on=(*remarks.pinned_on, self.value))


@dataclass(frozen=True)
class Retitle(Remark):
    kind: str = field(init=False, default="headline")

    summary = "give a story a headline of your own"
    further_keys: ClassVar = {"text": values.text, "headline": values.text}

    def added_to(self, remarks: Remarks) -> Remarks:
        return replace(remarks, headline=self.value)


@dataclass(frozen=True)
class Recategorise(Remark):
    kind: str = field(init=False, default="category")

    summary = "set a story's category"
    further_keys: ClassVar = {"name": values.text, "category": values.text}

    def added_to(self, remarks: Remarks) -> Remarks:
        return replace(remarks, category=self.value)


@dataclass(frozen=True)
class StoryNote(Remark):
    """It comes from the notes folder, and not from the corrections file."""

    kind: str = field(init=False, default="note")

    def added_to(self, remarks: Remarks) -> Remarks:
        return replace(remarks, notes=(*remarks.notes, self.value))


KINDS: dict[str, type[Correction]] = {
    each.kind: each
    for each in (Split, Merge, Lead, Detach, Hide, Remove, Pin, Retitle, Recategorise)
}
C = TypeVar("C", bound=Correction)


def of_kind(corrections: Iterable[Correction], kind: type[C]) -> list[C]:
    return [each for each in corrections if isinstance(each, kind)]


def targets_of(corrections: Iterable[Correction], kind: type[Correction]) -> list[str]:
    return [target for each in of_kind(corrections, kind) for target in each.targets]
