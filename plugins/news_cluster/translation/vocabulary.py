"""The words by which a translation is checked, from the languages' translation.toml."""

from ..languages.word_lists import WordLists, of_every_language, of_language

ANY_LANGUAGE = of_every_language("translation.toml")


def own_words(language: str) -> WordLists:
    """What holds for a text in that language alone."""
    return of_language(language, "translation.toml").section("own")
