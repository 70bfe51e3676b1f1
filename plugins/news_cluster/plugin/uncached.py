"""Keep the plugin's objects out of Pelican's cache."""

from typing import Self


class Uncached:
    """It is pickled as None.

    Pelican can cache a blog's posts, each with the whole context that templates get. What is ours
    there is made anew in every build, and the cache must still load once the plugin is gone.
    """

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        return type(None), ()

    def __copy__(self) -> Self:
        """Or a copy would be None too."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin
