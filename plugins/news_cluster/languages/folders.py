"""Find the languages' files. A folder is named by its language's tag, in small letters."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from .detection import base_of, plain_tag

FOLDER = Path(__file__).parent


def file_of(language: str, name: str) -> Path:
    """It may not exist, as a language may lack any file."""
    return FOLDER / language / name


def module_of(language: str, name: str) -> ModuleType | None:
    """The language's own code, if it has any of that name."""
    exists = file_of(language, f"{name}.py").exists()
    return import_module(f".{language}.{name}", __package__) if exists else None


def in_every_language(name: str) -> list[Path]:
    return sorted(FOLDER.glob(f"*/{name}"))


def message_files(lang: str) -> list[Path]:
    """For a tag such as pt-BR, the language's and then the region's."""
    tags = dict.fromkeys([base_of(lang), plain_tag(lang)])
    return [path for tag in tags if (path := file_of(tag, "messages.toml")).exists()]
