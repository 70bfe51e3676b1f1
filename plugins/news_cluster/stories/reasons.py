"""Say in plain words why a story has its place on the front page, or has none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..config.ranking import MOST_PULL, Ranking
from ..text import counted
from .lineup import Lineup, contest_of, line_up, pinned_on
from .picking import capped_source, within_outlet_shares, within_source_caps
from .ranking import Ranked, in_order, rank_now
from .score_in_words import score_in_words
from .snapshot import Snapshot
from .story import Story

_MOST_FURTHER_PUBLISHERS = 8
Part = tuple[str, list[str]]  # a heading and its sentences


def reasons_for(story: Story, snapshot: Snapshot) -> list[Part]:
    if not snapshot.rules.shows(story.category):
        place = (
            f"It is not on the site, as its category, {story.category}, is none of "
            "NEWS_CLUSTER_ONLY_CATEGORIES."
        )
        remedy = (
            f"Add {story.category} there, or move it: news-cluster correct category {story.id} NAME"
        )
        return [("Its place", [place]), ("What would change that", [remedy])]
    page = _Page(snapshot)
    ranked = next((each for each in page.ranked if each.story.id == story.id), None)
    if ranked is None:
        place = f"It has no card, as it is too old: it last gained a source on {story.grew_at:%F}."
        return [("Its place", [place]), ("What would change that", [_pinning(story)])]
    return [
        ("Its place", [page.place_of(ranked.story), *page.obstacles(ranked)]),
        ("Its score", list(score_in_words(ranked, page.ranking, snapshot.now))),
        ("What would change that", list(page.remedies(ranked))),
    ]


class _Page:
    """The front page. It tries each change by making the page again, so its advice holds."""

    def __init__(self, snapshot: Snapshot) -> None:
        stories, self.ranking = snapshot.recent.stories, snapshot.rules.ranking
        self.ranked = rank_now(stories, snapshot.now, self.ranking)
        self._pinned = pinned_on(snapshot.today, stories)
        self._lineup = line_up(self.ranked, self.ranking, self._pinned)
        contest = contest_of(self.ranked, self._pinned)
        self._offered, self._doubles = contest.offered, contest.doubles

    def place_of(self, story: Story) -> str:
        top, quick = self._lineup.top, self._lineup.quick
        for place, pick in enumerate(top, 1):
            if story is pick.story:
                section = f", in the section {story.category}" if pick.is_in_section else ""
                pin = ", because it is pinned" if pick.is_pinned else ""
                return f"It has card {place} of {len(top)}{section}{pin}."
            if story in pick.related:
                return f'It stands beneath card {place}, "{pick.story.lead.title}".'
        if story in quick:
            return f"It has no card, and is quick read {quick.index(story) + 1} of {len(quick)}."
        return "It has no card. It is in the full list of its day."

    def obstacles(self, ranked: Ranked) -> Iterator[str]:
        story, ranking = ranked.story, self.ranking
        rank = f"By its score it is number {self.ranked.index(ranked) + 1} of the recent stories."
        if _has_card(story, self._lineup):
            yield rank
            if not self._has_card_with(self._without(story.category, least=0), ranked):
                yield f'It has a card only because of the "least" of its section, {story.category}.'
        elif story.lead.is_advert:
            yield "Its publisher marks it as an advert, and an advert gets no card."
        elif story.is_filler:
            yield "It reads as filler, such as a deal or a buying guide, which gets no card."
        elif rival := self._rival_in_subject(ranked):
            yield f'A subject takes one card, and "{rival.lead.title}" is ahead in this one.'
        elif original := self._doubles.get(story):
            yield f'It may be the same event as "{original.lead.title}", which is ahead of it.'
        elif ranked.is_padding and not all(each.is_padding for each in self._offered):
            yield "It reads as padding, which gets no card while anything better is there."
        elif ranked not in within_source_caps(self._worthy(ranked), ranking):
            cap = ranking.max_cards[capped_source(ranked, ranking)]
            yield f"Its source has max_cards = {cap}, which leaves no card for it."
        else:
            yield rank
            yield from self._shares_used_up(ranked)

    def _shares_used_up(self, ranked: Ranked) -> Iterator[str]:
        story, share = ranked.story, self.ranking.per_outlet
        if not ranked.is_fresh:
            yield "It gained no source in the last 24 hours, so it comes after all that did."
        if ranked not in within_outlet_shares(self._worthy(ranked), self.ranking, share):
            yield (
                f"An outlet has {counted(share, 'card')} for what it alone reports, and "
                f"{story.lead.publisher} has better stories for those."
            )
        if self._has_card_with(self._without(story.category, most=None), ranked):
            yield f"Its section, {story.category}, already has the most cards that it may."
        scores = [each.score for each in self.ranked if _has_card(each.story, self._lineup)]
        if scores and ranked.is_fresh and ranked.score < min(scores):
            yield f"The lowest score with a card is {min(scores):.2f}."

    def remedies(self, ranked: Ranked) -> Iterator[str]:
        story, has_card = ranked.story, _has_card(ranked.story, self._lineup)
        if story in self._pinned:
            yield "Delete its [[pin]] from the corrections."
            return
        yield from self._interest_needed(ranked, has_card)
        if has_card:
            yield f"To take it off the site: news-cluster correct hide {story.id}"
            return
        yield from self._publishers_needed(ranked)
        if self._has_card_with(replace(self.ranking, per_outlet=self.ranking.stories), ranked):
            yield 'A higher "per_outlet" in NEWS_CLUSTER_RANKING would give it a card.'
        feed = story.lead.feed
        without_cap = {key: cap for key, cap in self.ranking.max_cards.items() if key != feed}
        if self._has_card_with(replace(self.ranking, max_cards=without_cap), ranked):
            yield f"A higher max_cards for {feed} would give it a card."
        if self._has_card_with(self._without(story.category, most=None), ranked):
            yield f'A higher "most" for the section {story.category} would give it a card.'
        if self._rival_in_subject(ranked):
            yield f"If it is another matter: news-cluster correct detach {story.id}"
        if original := self._doubles.get(story):
            yield f"If they are one: news-cluster correct merge {original.id} {story.id}"
        if story.is_filler and not story.lead.is_advert:
            yield f"If it is news after all: news-cluster correct lead {story.lead.id}"
        yield _pinning(story)

    def _interest_needed(self, ranked: Ranked, has_card: bool) -> Iterator[str]:
        direction = -1 if has_card else 1
        for pull in range(direction, direction * (2 * MOST_PULL + 1), direction):
            total = ranked.lifts.interest + pull
            changed = replace(ranked, lifts=replace(ranked.lifts, interest=total))
            if abs(total) <= MOST_PULL and self._has_card_as(changed) != has_card:
                effect = "take its card away" if has_card else "give it a card"
                yield (
                    f"A pull of {total:g} in NEWS_CLUSTER_INTERESTS, on a word that only its "
                    f"headline has, would {effect}."
                )
                return

    def _publishers_needed(self, ranked: Ranked) -> Iterator[str]:
        if ranked.is_padding:
            return
        story, aged = ranked.story, ranked.publishers * ranked.recency
        for more in range(1, _MOST_FURTHER_PUBLISHERS + 1):
            publishers = ranked.publishers + more * self.ranking.tier_2
            recency = (aged + more * self.ranking.tier_2) / publishers
            changed = Ranked(story, ranked.reports + more, publishers, recency, ranked.lifts)
            if self._has_card_as(changed):
                yield f"Reports from about {counted(more, 'more publisher')} would give it a card."
                return

    def _rival_in_subject(self, ranked: Ranked) -> Story | None:
        story = ranked.story
        rivals = (*self._pinned, *(each.story for each in self._offered))
        rival = next((other for other in rivals if other.subject == story.subject), story)
        return rival if story.subject and rival is not story else None

    def _worthy(self, ranked: Ranked) -> Sequence[Ranked]:
        return [each for each in self._offered if each is ranked or not each.is_padding]

    def _without(self, name: str, **limit: Any) -> Ranking:
        sections = (replace(s, **limit) if s.name == name else s for s in self.ranking.sections)
        return replace(self.ranking, sections=tuple(sections))

    def _has_card_with(self, ranking: Ranking, ranked: Ranked) -> bool:
        return _has_card(ranked.story, line_up(self.ranked, ranking, self._pinned))

    def _has_card_as(self, changed: Ranked) -> bool:
        ranked = in_order(changed if each.story is changed.story else each for each in self.ranked)
        return _has_card(changed.story, line_up(ranked, self.ranking, self._pinned))


def _has_card(story: Story, lineup: Lineup) -> bool:
    return any(pick.story is story for pick in lineup.top)


def _pinning(story: Story) -> str:
    return f"To put it first today: news-cluster correct pin {story.id}"
