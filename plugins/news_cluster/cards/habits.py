"""What this site's own archive shows of each outlet.

One of thirty notes a day that nobody else reports says less than a project's one post of the month.
"""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from ..model import Item

SPAN = timedelta(days=30)
_LEAST_DAYS = 3  # before that, every outlet looks rare
_FOR_ECHO, _FOR_PACE = 0.5, -0.2
_USUAL_PACE = 2  # stories a day
_PRIOR_STORIES = 10  # an outlet with few stories is taken to be like the others
_MOST = 0.8


class Habits:
    def __init__(self, stories: Sequence[Sequence[Item]], now: datetime) -> None:
        """Each story is given as its items."""
        self._stories, self._echoed = Counter[str](), Counter[str]()
        for items in stories:
            outlets = {item.outlet for item in items if not item.promotion}
            self._stories.update({item.outlet for item in items})
            self._echoed.update(outlets if len(outlets) > 1 else ())
        first_seen = min((item.seen for items in stories for item in items), default=now)
        self._days = min(now - first_seen, SPAN) / timedelta(days=1)

    def of(self, item: Item) -> float:
        """In doublings of the score of the story that it leads."""
        if self._days < _LEAST_DAYS:
            return 0
        count = self._stories[item.outlet]
        usual = (self._echoed.total() + 1) / (self._stories.total() + 1)
        echoed = (self._echoed[item.outlet] + _PRIOR_STORIES * usual) / (count + _PRIOR_STORIES)
        # Of an outlet that only aggregators bring, the archive has a few posts and not the pace.
        pace = _USUAL_PACE if item.relayed else max(count, 1) / self._days
        habit = _FOR_ECHO * math.log(echoed / usual) + _FOR_PACE * math.log(pace / _USUAL_PACE)
        return max(-_MOST, min(habit, _MOST))
