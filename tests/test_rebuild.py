"""The labelled days are rebuilt from git repositories, and a refit says what they lack."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import formats
import rebuild
import spans
from identities import FOLDER, identity_of, read_identities, write_identities
from missing import check_days, labelled_ids
from news_cluster.errors import NewsClusterError
from news_cluster.evaluation.labelled import read_labelled, read_rows
from origins import ORIGINS, Origin
from support import TUNNEL, invented

TRAINING = FOLDER.parent
DAY = "mix-2030-01-02"


def row(number, title=None):
    return {
        "id": f"n{number}",
        "feed": "paper.example",
        "title": title or invented(number),
        "description": "",
        "url": f"https://paper.example/{number}",
        "published": "2030-01-02T08:00:00Z",
        "lang": "en",
    }


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_day(folder, rows):
    return write(folder / f"{DAY}.jsonl", "".join(json.dumps(each) + "\n" for each in rows))


def snapshot(*rows):
    """These rows as the collection that `formats.global_news` reads would hold them."""
    time = "2030-01-02T03:00:00-05:00"
    articles = [
        {"title": each["title"], "link": each["url"], "summary": "", "published": time}
        for each in rows
    ]
    return json.dumps({"articles": articles})


class Collection:
    """A repository that overwrites one file, and a training folder that labels a day of it."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        self.repository, self.days = folder / "host/someone/news", folder / "days"
        self.repository.mkdir(parents=True)
        self.git("init", "--quiet")
        monkeypatch.setattr(rebuild, "_HERE", folder / "training")
        monkeypatch.setattr(rebuild, "FOLDER", folder / "training/identities")

    def git(self, *arguments):
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2030-01-02T12:00:00Z")
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@paper.example", *arguments]
        output = subprocess.check_output(command, cwd=self.repository, env=os.environ | dates)
        return output.decode().strip()

    def commit(self, text):
        write(self.repository / "news.json", text)
        self.git("add", ".")
        self.git("commit", "--quiet", "--no-gpg-sign", "-m", "Update")
        return self.git("rev-parse", "HEAD")

    def label(self, *rows):
        labels = {"day": DAY, "items": [each["id"] for each in rows], "stories": []}
        write(self.folder / "training/labels/one.json", json.dumps(labels))
        write_identities(write_day(self.folder / "original", rows), rebuild.FOLDER)

    def rebuild(self, commit, clones="clones", host="host"):
        origin = Origin(
            ("mix-*",), "someone/news", commit, "news.json", formats.global_news, "2030-01-02"
        )
        self.monkeypatch.setattr(rebuild, "ORIGINS", [origin])
        folders = {"--days": "days", "--clones": clones, "--host": host}
        options = [f"{option}={self.folder / name}" for option, name in folders.items()]
        self.monkeypatch.setattr(sys, "argv", ["rebuild.py", *options])
        rebuild.main()
        return read_rows(self.days / f"{DAY}.jsonl")


@pytest.fixture
def collection(tmp_path, monkeypatch):
    return Collection(tmp_path, monkeypatch)


def counts(report):
    return [int(cell) for cell in report.splitlines()[1].split()[1:]]


@pytest.mark.parametrize("place", [{}, {"clones": "host", "host": "nowhere"}], ids=["new", "local"])
def test_items_get_their_ids_and_the_version_that_was_labelled(collection, capsys, place):
    rows = [row(0), row(1), row(2)]
    collection.label(*rows)
    collection.commit(snapshot(row(2), row(9), row(1)))
    collection.commit("<<<<<<< a merge that went wrong")
    pinned = collection.commit(snapshot(row(1, "Edited later"), row(0)))
    assert collection.rebuild(pinned, **place) == rows
    output = capsys.readouterr()
    assert counts(output.out) == [3, 3, 3, 3, 3]
    assert "is damaged" in output.err


def test_an_item_that_is_edited_or_after_the_pin_is_counted(collection, capsys):
    rows = [row(n) for n in range(100)]
    collection.label(*rows)
    pinned = collection.commit(snapshot(row(1, "Edited"), *rows[2:]))
    collection.commit(snapshot(*rows))
    assert collection.rebuild(pinned) == [row(1, "Edited"), *rows[2:]]
    assert counts(capsys.readouterr().out) == [100, 99, 98, 100, 99]


@pytest.mark.parametrize("fault", [{"host": "nowhere"}, {"commit": "1" * 40}])
def test_a_collection_that_cannot_be_read_is_named_and_spoils_nothing(collection, capsys, fault):
    collection.label(row(0))
    pinned = collection.commit(snapshot(row(0)))
    earlier = write_day(collection.days, [row(0)])
    with pytest.raises(SystemExit, match=DAY):
        collection.rebuild(**{"commit": pinned} | fault)
    assert "someone/news could not be read" in capsys.readouterr().err
    assert read_rows(earlier) == [row(0)]


def sightings(*rows):
    return {identity_of(each): each for each in rows}


def test_an_edited_item_does_not_take_the_feed_of_another_with_its_link():
    article, post = row(0), row(0) | {"feed": "forum.example"}
    edited = article | {"title": "Edited"}
    identities = {"n0": identity_of(article), "n1": identity_of(post)}
    assert rebuild.matched(identities, sightings(edited, post)) == {"n0": edited, "n1": post}


def test_a_row_without_a_time_borrows_one_from_its_own_feed_only():
    undated = row(0) | {"published": ""}
    post = row(0) | {"feed": "forum.example", "published": "2030-01-03T08:00:00Z"}
    seen = sightings(undated, row(0, "Another collection's headline"), post)
    assert rebuild.with_borrowed_times(seen) == seen | sightings(row(0))


def test_a_collection_with_its_own_stories_gives_labels(tmp_path):
    lines = [
        f"{title},https://paper.example/{n},Paper,{n // 2},1394470370698"
        for n, title in enumerate(TUNNEL)
    ]
    text = "\n".join(["TITLE,URL,PUBLISHER,STORY,TIMESTAMP", *lines, "Cut short,https://pa"])
    rows = {f"n{n}": each for n, each in enumerate(formats.uci_news(text.encode()))}
    rebuild.write_day(DAY, rows, tmp_path)
    assert read_labelled(tmp_path / f"{DAY}.json").stories == ({"n0", "n1"}, {"n2"})


def database(*values):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE noticias (veiculo, titulo, url, data_publicacao)")
        connection.execute("INSERT INTO noticias VALUES (?, ?, ?, ?)", values)
        return connection.serialize()


URL, TITLE, TIME = "https://www.paper.example/0", "Tunnel &amp; bridge", "2030-01-02T08:00:00Z"
RADAR = {"dominio": "paper.example", "titulo": TITLE, "ligacao": URL}
ENTRY = {"title": TITLE, "description": None}


@pytest.mark.parametrize(
    ("reader", "content"),
    [
        (
            formats.link_database,
            [ENTRY | {"source_url": "paper.example", "link": URL, "date_published": TIME}],
        ),
        (formats.brasil_noticias, [ENTRY | {"url": URL, "publishedAt": TIME}]),
        (
            formats.monitor_noticias,
            database("paper.example", TITLE, URL, "02 Jan 2030 05:00:00 -0300"),
        ),
        (formats.radar_portuguese, {"noticias": [RADAR | {"data": "2030-01-02 08:00"}]}),
        (formats.radar_international, {"noticias": [RADAR | {"data": "2030-01-02 09:00"}]}),
        (
            formats.tech_news,
            [
                {"title_original": TITLE, "description_original": "", "language": "en"}
                | {"link": URL, "published": TIME}
            ],
        ),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_each_format_gives_the_same_row(reader, content):
    [read] = reader(content if isinstance(content, bytes) else json.dumps(content).encode())
    fields = [read[field] for field in ("feed", "title", "description", "url", "published")]
    assert fields == ["paper.example", "Tunnel & bridge", "", URL, TIME]


def test_every_labelled_item_has_an_identity_and_a_pinned_origin():
    for day, ids in labelled_ids(TRAINING.rglob("*.json")).items():
        assert ids <= read_identities(FOLDER / f"{day}.txt").keys(), day
        assert rebuild.origins_of(day), day
    assert all(re.fullmatch("[0-9a-f]{40}", origin.commit) for origin in ORIGINS)


def test_a_refit_goes_on_without_a_few_items_but_not_without_many(tmp_path, capsys):
    ids = [f"n{n}" for n in range(100)]
    labels = {"day": DAY, "items": ids, "stories": [ids[:2], ids[2:4]], "related": [ids[:3]]}
    path = write(tmp_path / "one.json", json.dumps(labels))
    write_day(tmp_path, map(row, range(1, 100)))
    check_days([path], tmp_path)
    assert "lacks 1 of 100 labelled items: n0." in capsys.readouterr().err
    day = read_labelled(path, partial=True)
    assert (day.stories, day.related) == (({"n2", "n3"},), ({"n1", "n2"},))
    joined = spans._joined(day, day, same=[["n0", "n5"], ["n6", "n7"]], related=[["n8", "n0"]])
    assert {"n6", "n7+next"} in joined.stories
    with pytest.raises(NewsClusterError, match="n0"):
        read_labelled(path)  # a score must not pass over an item

    write_day(tmp_path, map(row, range(50)))
    with pytest.raises(SystemExit, match="lacks 50 of 100"):
        check_days([path], tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "cards.py",
        "topics.py",
        "worth.py",
        "subjects.py",
        "fit.py labels/br-2026-06-03.json --large no.json",
    ],
)
def test_each_script_names_the_days_that_are_missing(tmp_path, command):
    done = subprocess.run(
        [sys.executable, *command.split(), "--days", tmp_path],
        cwd=TRAINING,
        env=os.environ | {"PYTHONPATH": str(Path(TRAINING.parent, "plugins"))},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "br-2026-06-03.jsonl is missing." in done.stderr
    assert "Traceback" not in done.stderr
