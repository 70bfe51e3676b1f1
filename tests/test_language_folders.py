"""A language is one folder, and any of its files and keys may be missing."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import news_cluster

IMPORTS = """
import json
from datetime import UTC
from pathlib import Path
from news_cluster.cards.quotability import leans_on_context
from news_cluster.config.podcast import take_podcast
from news_cluster.config.values import weekday
from news_cluster.genre import has_genre
from news_cluster.grouping.terms import terms
from news_cluster.languages.catalogue import Catalogue
from news_cluster.translation.checks import Original, fault_in
from news_cluster.translation.figures import changed_figure
"""
SPEECH_IMPORTS = """
from news_cluster.podcast.speech.pronouncing import Pronouncer
from news_cluster.podcast.speech.rules import speech_rules
from news_cluster.podcast.speech.wording import for_the_ear
rules = speech_rules("sv")
"""
SPEECH = r"""
voices = ["sv_SE-nst-medium"]
phonemes = "sv"
number = '\d+(?:,\d+)?'
decimal_mark = ","
thousands_mark = " "
months = ["januari", "februari", "mars"]
letters = ["a", "be", "se"]
words = { to = "till", decimal = "komma", point = "punkt", dot = "punkt", zero = "noll" }
"""


@pytest.fixture
def with_swedish(tmp_path):
    """Evaluate expressions in a copy of the package that has those files in languages/sv/.

    It takes another process, as the word lists are read when their modules are imported.
    """
    package = shutil.copytree(Path(news_cluster.__file__).parent, tmp_path / "news_cluster")
    folder = package / "languages" / "sv"
    folder.mkdir()

    def evaluate(files, expressions, imports=""):
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        program = f"{IMPORTS}{imports}print(json.dumps([{', '.join(expressions)}]))"
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        printed = subprocess.check_output([sys.executable, "-c", program], env=environment)
        return dict(zip(expressions, json.loads(printed), strict=True))

    return evaluate


def test_a_new_folders_words_are_used_beside_the_others(with_swedish):
    files = {
        "stop-words.txt": "hamn",
        "genres.toml": "[genres]\nlive = ['direktrapport']",
        "cards.toml": '[signs]\nleans_on_context = ["men"]',
        "dates.toml": 'weekdays = ["mandag", "tisdag"]',
        "translation.toml": '[own]\ntwo_to_nineteen = ["tva", "tre"]',
    }
    expected = {
        "terms('hamn bro', 'sv')": ["bro"],
        "has_genre('Direktrapport från hamnen', 'live')": True,
        "has_genre('Harbour flood: live updates', 'live')": True,
        "leans_on_context('Men tunneln är stängd.')": True,
        "weekday('Tisdag')": 1,
        "changed_figure('3 pumps', 'en', 'tre pumpar', 'sv')": "",
        "changed_figure('3 pumps', 'en', 'två pumpar', 'sv')": "3",
    }
    assert with_swedish(files, expected) == expected


def test_a_folder_needs_nothing_but_its_messages(with_swedish):
    files = {"messages.toml": '[categories]\nScience = "Vetenskap"'}
    reply, original = "Tunneln är stängd efter översvämningen", "The tunnel is shut after the flood"
    expected = {
        "Catalogue.read('sv', UTC).category('Science')": "Vetenskap",
        "terms('en bro', 'sv')": ["bro"],
        "has_genre('Direktrapport från hamnen', 'live')": False,
        f"fault_in({reply!r}, Original({original!r}, 'en'), 'sv')": "",
    }
    assert with_swedish(files, expected) == expected


def test_a_new_language_is_spoken_by_its_own_rules_alone(with_swedish):
    pytest.importorskip("unicode_rbnf", reason="needs the podcast extra")
    expected = {
        "take_podcast({'podcast': True}, Path(), 'sv-SE').voices": ["sv_SE-nst-medium"],
        "for_the_ear('Stängd 2026-03-01, 10/03', rules)": "Stängd 1 mars 2026, 10 03",
        "Pronouncer(rules, {}).pronounced('ABC får 3,25')": "a-be-se får tre komma två fem",
    }
    assert with_swedish({"speech.toml": SPEECH}, expected, SPEECH_IMPORTS) == expected
