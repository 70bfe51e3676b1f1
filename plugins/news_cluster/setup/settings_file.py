"""Change settings in pelicanconf.py, and nothing else of it."""

import ast
import json
import re
from collections.abc import Mapping
from io import BytesIO
from tokenize import detect_encoding

_WIDTH = 100


def with_settings(source: bytes, settings: Mapping[str, object]) -> bytes:
    """Each value takes the place of the last one given, or else is added at the end."""
    newline = "\r\n" if b"\r\n" in source else "\n"
    encoding, _ = detect_encoding(BytesIO(source).readline)
    source = source.decode(encoding).encode()  # the parser counts its places in UTF-8
    for name, value in settings.items():
        written = _literal(value, _WIDTH - len(name)).replace("\n", newline).encode()
        if place := _place_of_value(source, name):
            source = source[: place.start] + written + source[place.stop :]
        else:
            source = source if source.endswith(b"\n") else source + newline.encode()
            source += f"{name} = ".encode() + written + newline.encode()
    return source.decode().encode(encoding, "backslashreplace")


def _place_of_value(source: bytes, name: str) -> range | None:
    """None unless the last statement that sets it is a plain assignment."""

    def sets(statement: ast.stmt) -> bool:
        names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
        return any(node.id == name and isinstance(node.ctx, ast.Store) for node in names)

    last = next(filter(sets, reversed(ast.parse(source.decode()).body)), None)
    if not isinstance(last, ast.Assign) or [ast.unparse(each) for each in last.targets] != [name]:
        return None
    starts = [0, *(end.end() for end in re.finditer(rb"\r\n|\r|\n", source))]
    value = last.value
    start = starts[value.lineno - 1] + value.col_offset
    return range(start, starts[(value.end_lineno or 1) - 1] + (value.end_col_offset or 0))


def _literal(value: object, room: int) -> str:
    """JSON's texts, numbers, lists and dicts are Python's too. A long dict gets a line a key."""
    if isinstance(value, bool):
        return repr(value)
    text = json.dumps(value, ensure_ascii=False)
    if len(text) < room or not isinstance(value, dict):
        return text
    lines = (f"    {json.dumps({k: v}, ensure_ascii=False)[1:-1]},\n" for k, v in value.items())
    return f"{{\n{''.join(lines)}}}"
