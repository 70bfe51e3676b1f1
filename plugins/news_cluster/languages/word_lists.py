"""Read the word lists in the languages' TOML files. A language may lack any file or key.

The English files say what each key is for.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from ..files import read_toml
from .folders import file_of, in_every_language


class WordLists:
    """The lists of one file, from one language or from several together."""

    def __init__(self, tables: Iterable[dict[str, Any]]) -> None:
        self._tables = list(tables)

    def words(self, key: str) -> list[str]:
        """The entries of all its languages, each once."""
        return list(dict.fromkeys(word for words in self.values(key) for word in words))

    def pattern(self, key: str) -> str:
        """For entries that are patterns, a group that matches any. With none, it never matches."""
        return f"(?:{'|'.join(self.words(key)) or '(?!)'})"

    def values(self, key: str) -> list[Any]:
        """One for each of its languages that has the key."""
        return [table[key] for table in self._tables if key in table]

    def value(self, key: str, default: Any) -> Any:
        """For the lists of one language."""
        return next(iter(self.values(key)), default)

    def section(self, key: str) -> "WordLists":
        """The lists under the heading [key]."""
        return WordLists(self.values(key))

    def entries(self) -> list[tuple[str, Any]]:
        """Each key with its value, from all its languages."""
        return [entry for table in self._tables for entry in table.items()]

    def all_keys(self) -> list[str]:
        return list(dict.fromkeys(key for table in self._tables for key in table))


@cache
def of_language(language: str, name: str) -> WordLists:
    """`name` is a file's, such as cards.toml."""
    path = file_of(language, name)
    return WordLists([read_toml(path)] if path.exists() else [])


@cache
def of_every_language(name: str) -> WordLists:
    """For a text whose language is not known, or which may borrow from another."""
    return WordLists(map(read_toml, in_every_language(name)))
