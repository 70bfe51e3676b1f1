"""Find what a template reads, and hash that. A page is written again when the hash changes."""

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, fields, is_dataclass
from datetime import date
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment, TemplateError, meta, nodes

from ..hashing import hash_of_bytes
from ..text import fingerprint
from ..views.site_variable import Variable

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # of an object, which differs in every run


@dataclass(frozen=True)
class TemplateInputs:
    """Of a template, with all that it extends, includes and imports."""

    sources: Mapping[str, str]  # by name
    names: frozenset[tuple[str, str]]  # variables, each with the one attribute read, or with ""

    def fingerprint(self, variables: Mapping[str, object], hasher: "Hasher") -> str:
        """`variables` are those that it shares with other templates."""
        hashes = []
        for name, attribute in sorted(self.names):
            if name in variables:
                value = variables[name]
                is_by_attribute = attribute and not isinstance(value, Mapping | Sequence)
                read = getattr(value, attribute, value) if is_by_attribute else value
                hashes.append((name, attribute, hasher.of(read)))
        return fingerprint(sorted(self.sources.items()), hashes)


class TemplateReader:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._parsed = cache(self._parse)

    def inputs_of(self, *templates: str) -> TemplateInputs:
        sources, names, waiting = {}, set[tuple[str, str]](), list(templates)
        while waiting:
            template = waiting.pop()
            if template not in sources:
                sources[template], own_names, others = self._parsed(template)
                names |= own_names
                waiting += others
        return TemplateInputs(sources, frozenset(names))

    def _parse(self, template: str) -> tuple[str, set[tuple[str, str]], list[str]]:
        """Its source, what it reads, and the other templates that it may use."""
        environment = self._environment
        assert environment.loader
        try:
            source = environment.loader.get_source(environment, template)[0]
            tree = environment.parse(source)
        except (TemplateError, UnicodeDecodeError):  # a page that does use it says so
            return "", set(), []
        others = list(meta.find_referenced_templates(tree))
        # A name that is worked out may be any.
        named = environment.list_templates() if None in others else list(filter(None, others))
        return source, set(_names_read(tree)), named


def _names_read(node: nodes.Node) -> Iterator[tuple[str, str]]:
    if isinstance(node, nodes.Getattr) and isinstance(node.node, nodes.Name):
        yield node.node.name, node.attr
    elif isinstance(node, nodes.Name):
        yield node.name, ""
    else:
        for child in node.iter_child_nodes():
            yield from _names_read(child)


class Hasher:
    """Hashes whatever a template can be handed, alike in every run. Each object is hashed once."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, str]] = {}

    def of(self, value: object) -> str:
        if value is None or isinstance(value, str | int | float | date):
            return repr(value)
        if id(value) not in self._known:
            self._known[id(value)] = value, ""  # in case it holds itself
            parts = self.parts_of(value)
            text = _ADDRESS.sub("", repr(value)) if parts is None else list(map(self.of, parts))
            self._known[id(value)] = value, fingerprint(type(value).__name__, text)
        return self._known[id(value)][1]

    def parts_of(self, value: object) -> Iterable[object] | None:
        """None for what can only be known by its repr."""
        if isinstance(value, list | tuple):
            return value
        if isinstance(value, Mapping):
            return list(value.items())
        if isinstance(value, Set):
            return sorted(map(self.of, value))
        if isinstance(value, Variable | SimpleNamespace):
            return [(name, getattr(value, name)) for name in dir(value) if name[0] != "_"]
        if is_dataclass(value) and not isinstance(value, type):
            return [getattr(value, each.name) for each in fields(value)]
        return _parts_of_function(value) if callable(value) or inspect.ismodule(value) else None


def _parts_of_function(value: Any) -> Iterable[object] | None:
    value = inspect.unwrap(value)
    if isinstance(value, partial):
        return value.func, value.args, value.keywords
    if inspect.ismethod(value):
        return value.__func__, value.__self__
    if inspect.isfunction(value):  # it may be from the maintainer's own settings file
        return value.__qualname__, _hash_of_file(value.__code__.co_filename)
    return [value.__name__] if inspect.ismodule(value) else None


def _hash_of_file(name: str) -> str:
    return hash_of_bytes(Path(name).read_bytes()) if Path(name).is_file() else ""
