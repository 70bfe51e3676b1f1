"""What raises or lowers a story's score, apart from who reported it and when."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ..config.ranking import MOST_PULL
from ..model import Item
from ..text import Keywords
from .story import Story

MOST_WORTH = 2.5
_FOR_DOUBLED_POINTS = 0.4
_USUAL_POINTS = 100
_MOST_FOR_POINTS = 1.5
_FOR_TWO_AGGREGATORS = 0.5
_POINTS_OF_NO_PADDING = 300
_PULL_OF_A_SUMMARY = 0.5


@dataclass(frozen=True, slots=True)
class Lifts:
    """Each is in doublings: 1 doubles the score, and -1 halves it."""

    worth: float
    buzz: float
    habit: float
    votes: float
    interest: float

    @property
    def factor(self) -> float:
        return float(2 ** (self.worth + self.buzz + self.habit + self.votes + self.interest))


def lifts_of(story: Story, interests: Mapping[str, float]) -> Lifts:
    judged = story.judgement
    pull = sum(pulls_on(story.items, interests).values())
    # Guesses at whether others will report it matter less once they have.
    guessed = 1 / story.coverage_count
    return Lifts(
        # Words alone have a limit, so that a very wide coverage always counts for more.
        worth=MOST_WORTH * math.tanh(judged.worth / 100 / MOST_WORTH),
        buzz=guessed * judged.buzz / 100,
        habit=guessed * judged.habit / 100,
        votes=_votes(story),
        interest=max(-MOST_PULL, min(pull, MOST_PULL)),
    )


def is_padding(story: Story, lifts: Lifts) -> bool:
    """Trivial by its words, unless the maintainer or an aggregator's readers say otherwise."""
    is_wanted = lifts.interest > 0 or story.points >= _POINTS_OF_NO_PADDING
    return story.judgement.padding and not is_wanted and not story.is_led_by_editor


def pulls_on(items: Sequence[Item], interests: Mapping[str, float]) -> dict[str, float]:
    """Each keyword that a third of the items have, with its pull. In summaries it pulls half."""
    pulls = {}
    for keyword, pull in interests.items():
        count = _keywords(keyword).count
        if 3 * sum(bool(count(item.title)) for item in items) >= len(items):
            pulls[keyword] = pull
        elif 3 * sum(bool(count(item.text)) for item in items) >= len(items):
            pulls[keyword] = pull * _PULL_OF_A_SUMMARY
    return pulls


@cache
def _keywords(keyword: str) -> Keywords:
    return Keywords([keyword])


def _votes(story: Story) -> float:
    for_points = _FOR_DOUBLED_POINTS * math.log2(1 + story.points / _USUAL_POINTS)
    return min(for_points, _MOST_FOR_POINTS) + _FOR_TWO_AGGREGATORS * (story.aggregator_count > 1)
