"""What a story's score is made of, in sentences for the maintainer."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from ..cards.signs import signs_in
from ..config.ranking import Ranking
from ..languages.word_lists import of_language
from ..text import counted
from .lifts import pulls_on
from .ranking import Ranked, background_sources

_NOTICEABLE = 0.1  # doublings
_GOOD_HABIT = "seldom posts, or often has news that other outlets report too"
_BAD_HABIT = "posts much that no other outlet reports"
_WORTH = ((1.2, "major news"), (0.4, "more than most"), (-0.6, "ordinary"), (-99, "minor"))


def score_in_words(ranked: Ranked, ranking: Ranking, now: datetime) -> Iterator[str]:
    story, lifts = ranked.story, ranked.lifts
    start = f"It starts at {ranked.publishers:.2f}, for {counted(ranked.reports, 'publisher')}"
    doubt = (
        ", less some doubt that all report one event" if ranked.reports > 1 and story.doubt else ""
    )
    yield f"{start} by tier{doubt}."
    if copies := sum(len(row.copies) for row in story.rows):
        yield f"That leaves out {counted(copies, 'reprint')} of another outlet's text."
    if around := background_sources(story):
        yield f"It includes half the weight of {counted(len(around), 'source')} of background."
    yield _times(lifts.worth, _worth(ranked))
    if abs(lifts.buzz) >= _NOTICEABLE:
        share = "much" if lifts.buzz > 0 else "little"
        yield _times(lifts.buzz, f"It has {share} in common with other outlets' recent stories")
    if abs(lifts.habit) >= _NOTICEABLE:
        habit = _GOOD_HABIT if lifts.habit > 0 else _BAD_HABIT
        yield _times(lifts.habit, f"In this site's archive, {story.lead.publisher} {habit}")
    if lifts.votes:
        points = f", with {counted(story.points, 'point')}" if story.points else ""
        yield _times(
            lifts.votes, f"It is on {counted(story.aggregator_count, 'aggregator')}{points}"
        )
    if pulls := pulls_on(story.items, ranking.interests):
        named = ", ".join(f"{keyword} ({pull:+g})" for keyword, pull in pulls.items())
        yield _times(lifts.interest, f"Your interests pull it: {named}")
    if ranked.recency < 1:
        hours = counted((now - story.arrivals[0].time) // timedelta(hours=1), "hour")
        yield f"It began {hours} ago: times {ranked.recency:.2f}."
    yield f"That makes {ranked.score:.2f}."


def _worth(ranked: Ranked) -> str:
    verdict = next(words for least, words in _WORTH if ranked.lifts.worth >= least)
    names = of_language("en", "worth.toml").value("names", {})
    signs = [names[sign] for sign in signs_in(ranked.story.lead.title)]
    return f"By its words it is {verdict}" + (f" (signs of {', '.join(signs)})" if signs else "")


def _times(doublings: float, sentence: str) -> str:
    return f"{sentence}: times {2**doublings:.2f}."
