"""Record which item each id of a day stands for, as hashes that hold none of its text.

Line N of identities/DAY.txt, counted from 0, is the item that the labels call nN.
"""

import argparse
import hashlib
import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("identities")
_CONTENT = ("feed", "title", "description", "published", "lang")


class Identity(NamedTuple):
    link: str  # finds the item
    content: str  # tells the version that was labelled from a publisher's later edits


def identity_of(row: Mapping[str, str]) -> Identity:
    content = "\n".join(row.get(field) or "" for field in _CONTENT)
    return Identity(_hash(row["url"])[:8], _hash(content)[:4])


def read_identities(path: Path) -> dict[str, Identity]:
    """By the ids that the labels use."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return {f"n{number}": Identity(*line.split()) for number, line in enumerate(lines)}


def write_identities(day_file: Path, folder: Path) -> None:
    rows = [json.loads(line) for line in day_file.read_bytes().splitlines()]
    if any(row["id"] != f"n{number}" for number, row in enumerate(rows)):
        sys.exit(f"{day_file}: its ids must be n0, n1 and so on, in that order.")
    lines = [" ".join(identity_of(row)) + "\n" for row in rows]
    folder.mkdir(exist_ok=True)
    (folder / f"{day_file.stem}.txt").write_text("".join(lines), encoding="utf-8")


def _hash(text: str) -> str:
    # A collection that cuts its texts may leave half of a surrogate pair.
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("days", nargs="+", type=Path, metavar="DAY.jsonl")
    for day_file in parser.parse_args().days:
        write_identities(day_file, FOLDER)


if __name__ == "__main__":
    main()
