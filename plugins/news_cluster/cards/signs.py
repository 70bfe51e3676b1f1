"""Signs in a headline of what kind of news it is, such as an outage or a pre-release."""

import re
from functools import cache, lru_cache

from ..languages.word_lists import of_every_language
from ..text import fold

_SIGNS = of_every_language("worth.toml").section("signs")
PADDING_SIGNS = frozenset(
    (
        "customer_story",
        "self_praise",
        "region_note",
        "minor_feature",
        "pre_release",
        "patch_version",
        "lesson",
        "bulk_advisory",
    )
)
# After a name or at the start, and not an amount. The last number that is not 0 gives its kind.
_VERSION = re.compile(r"(?:^|[A-Za-z+#][ -])v?\d{1,3}\.(\d+)(?:\.(\d+))?(?![\d%]|\.\d| ?[mbMB]i)")


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(rf"\b{_SIGNS.pattern(name)}\b") for name in _SIGNS.all_keys()}


@lru_cache(maxsize=20_000)
def signs_in(headline: str) -> tuple[str, ...]:
    """The names that languages/en/worth.toml has, and the kind of any version that it names."""
    folded = fold(headline)
    signs = [name for name, pattern in _patterns().items() if pattern.search(folded)]
    version = _VERSION.search(headline)
    if version and "pre_release" not in signs:
        minor, patch = int(version[1]), int(version[2] or 0)
        signs.append("patch_version" if patch else "minor_version" if minor else "major_version")
    return tuple(signs)
