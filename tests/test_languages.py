"""Each item's language, and a site that leads in its own."""

import pytest

from support import entry

SPANISH = [
    "El puerto cierra su túnel tras una inundación que dañó las bombas",
    "Los queseros consiguen la denominación de origen para el requesón",
]
PORTUGUESE = "Túnel do porto fecha após enchente danificar as bombas"


def languages(publication):
    return {item.title: item.lang for story in publication.stories for item in story.items}


@pytest.mark.parametrize("declared", ["", "en-US", "pt"])
def test_a_feed_that_declares_nothing_or_wrongly_is_read_in_its_own_language(site, declared):
    site.feed("diario.example", *map(entry, [*SPANISH, "Radio Vesna"]), lang=declared)
    assert set(languages(site.refresh()).values()) == {"es"}


def test_foreign_names_change_no_language_but_a_foreign_article_does(site):
    named = "US Bombs Venezuela and Captures Nicolás Maduro"
    guest = entry(PORTUGUESE, summary="A água chegou de madrugada e as obras vão durar uma semana.")
    others = ["Night trains return to the coast", "The council votes on the new library"]
    site.feed("a.example", entry(named), guest, *map(entry, others), lang="en-GB")
    detected = languages(site.refresh())
    assert (detected[named], detected[PORTUGUESE]) == ("en-GB", "pt")
