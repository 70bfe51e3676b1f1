"""What the site is made of."""

from collections.abc import Callable
from dataclasses import dataclass

from ..views.page import Page


@dataclass(frozen=True, slots=True)
class Output:
    """One file of the site. It need not be made again while its fingerprint stays the same."""

    path: str
    produce: Callable[[], Page | str | bytes]  # a page is yet to be framed by the theme
    fingerprint: str = ""  # blank for what every build makes


def output_of(page: Page) -> Output:
    return Output(page.path, lambda: page)
