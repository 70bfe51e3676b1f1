"""The podcast, through real builds and Piper. Where the sound is not the point, the voice hums."""

import io
import json
import os
import re
import shutil
from datetime import date, timedelta
from hashlib import sha1
from pathlib import Path
from xml.etree import ElementTree

import pytest

from news_cluster.podcast.speech.pronouncing import Pronouncer
from news_cluster.podcast.speech.rules import speech_rules
from news_cluster.podcast.speech.voices import Speaker

pytest.importorskip("piper", reason="needs the podcast extra")

import numpy as np
import podcastparser
import pyloudnorm
import soundfile
from mutagen.mp3 import MP3
from PIL import Image
from scipy.signal import resample_poly

from humming import write_humming_voice
from news_cluster.config.podcast import default_voices
from news_cluster.errors import NewsClusterError
from news_cluster.podcast import production, studio
from news_cluster.podcast.speech import mastering
from news_cluster.podcast.speech.voices import model_files
from support import (
    CHEESE,
    COMET,
    NOW,
    ROOT,
    TUNNEL,
    Reply,
    assert_equals_a_full_build,
    entry,
    files_in,
    invented,
    serve,
    texts,
)

ITUNES = "{http://www.itunes.com/dtds/podcast-1.0.dtd}"
PODCAST = "{https://podcastindex.org/namespace/1.0}"
FACT = "A flood wrecked three pumps on Tuesday, closing the harbour tunnel to 40,000 drivers."
COLLECTION = "/rhasspy/piper-voices/resolve/main"
DAY = timedelta(days=1)


@pytest.fixture(scope="session")
def voices():
    try:
        return model_files(default_voices("en"), offline=False)
    except NewsClusterError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def hum(tmp_path_factory):
    return write_humming_voice(tmp_path_factory.mktemp("voice") / "hum.onnx")


@pytest.fixture(autouse=True)
def _live_site(site):
    """A build asks it for the episodes that it lacks."""
    site.set(SITEURL=site.server.base)


@pytest.fixture
def show(site, hum):
    site.feed("alder.example", entry(TUNNEL[0], 5, summary=FACT), name="Alder Post")
    site.feed("birch.example", entry(TUNNEL[1], 4), entry(CHEESE), name="Birch Times")
    site.set(podcast=True, podcast_voices=[str(hum)])
    return site


@pytest.fixture
def mute(site):
    """A site whose scripts are written, and whose voice fails at once."""
    site.write("broken.onnx", "no model")
    site.set(podcast=True, podcast_voices=["broken.onnx"])
    return site


def episodes(site):
    feed = io.BytesIO(site.read("news/podcast/feed.xml").encode())
    return podcastparser.parse(f"{site.server.base}/news/podcast/feed.xml", feed)["episodes"]


def file_at(site, url):
    return site.output / url.removeprefix(f"{site.server.base}/")


def audio_of(site, episode):
    return file_at(site, episode["enclosures"][0]["url"])


def script_lines(site, day="2026-03-10"):
    (file,) = site.data.glob(f"episodes/*/*/{day}.jsonl")
    rows = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    return [row["line"] for row in rows if "line" in row]


def script_text(site, day="2026-03-10"):
    return " ".join(line["text"] for line in script_lines(site, day))


def test_an_episode_is_what_its_feed_says(show, voices):
    show.set(podcast_voices=None)
    show.write("notes/2026-03-10.md", "Tolls rise **5%** <today> & [more](https://x.example/).")
    show.build("--fatal", "warnings", podcast_email="editor@digest.example")
    (episode,) = episodes(show)
    file, (enclosure,) = audio_of(show, episode), episode["enclosures"]
    samples, rate = soundfile.read(file)
    assert (enclosure["file_size"], enclosure["mime_type"]) == (file.stat().st_size, "audio/mpeg")
    assert episode["total_time"] == pytest.approx(len(samples) / rate, abs=0.7)
    assert file.stat().st_size / episode["total_time"] * 300 < 2.5e6
    assert episode["published"] == NOW.timestamp()
    for story in show.published["stories"]:
        assert f'href="{show.server.base}/{story["url"]}"' in episode["description_html"]

    titles = [chapter["title"] for chapter in episode["chapters"]]
    assert titles[0] == "Opening"
    assert CHEESE in titles
    channel = ElementTree.fromstring(show.read("news/podcast/feed.xml"))[0]
    chapters = channel.find(f"item/{PODCAST}chapters").get("url")
    listed = json.loads(file_at(show, chapters).read_bytes())["chapters"]
    tagged = sorted(MP3(file).tags.getall("CHAP"), key=lambda chapter: chapter.start_time)
    assert [each["title"] for each in listed] == titles
    assert [round(each["startTime"] * 1000) for each in listed] == [c.start_time for c in tagged]

    transcript_url = channel.find(f"item/{PODCAST}transcript").get("url")
    transcript = file_at(show, transcript_url).read_text(encoding="utf-8")
    cues = re.findall(r"00:00:([\d.]+) --> 00:00:([\d.]+)\n(.*)", transcript)
    assert [text for _, _, text in cues] == [line["text"] for line in script_lines(show)]
    meter = pyloudnorm.Meter(rate)
    assert meter.integrated_loudness(samples) == pytest.approx(-16, abs=0.7)
    assert abs(resample_poly(samples, 4, 1)).max() < 10 ** (-1 / 20)
    for start, end, _ in cues:
        first, last = int(float(start) * rate), int(float(end) * rate)
        assert meter.integrated_loudness(samples[first:last]) == pytest.approx(-16, abs=1.5)
        assert abs(samples[first - rate // 5 : first]).max() < 0.01

    assert all(map(channel.findtext, ("title", "description", "language", "link")))
    assert channel.findtext(f"{ITUNES}explicit") == "false"
    assert channel.findtext(f"{ITUNES}owner/{ITUNES}email") == "editor@digest.example"
    assert channel.find(f"{ITUNES}category").get("text") == "News"
    with Image.open(file_at(show, channel.find(f"{ITUNES}image").get("href"))) as cover:
        assert (cover.format, cover.mode, cover.size) == ("JPEG", "RGB", (1400, 1400))
    assert not [
        name
        for name in files_in(show.data)
        if not name.endswith((".jsonl", "ignore", "attributes"))
    ]
    assert_equals_a_full_build(show)


def test_peaks_that_the_encoder_makes_stay_under_minus_1_db(tmp_path):
    hiss = np.random.default_rng(0).standard_normal((6, mastering.RATE))
    bursts = [np.sign(each) * (np.arange(mastering.RATE) % 4000 < 90) for each in hiss]
    lines = [
        mastering.levelled(each + noise / 50, mastering.RATE)
        for each, noise in zip(bursts, hiss, strict=True)
    ]
    parts = [part for line in lines for part in (line, mastering.silence(0.3))]
    mastering.write_mp3(tmp_path / "hiss.mp3", parts)
    samples, _ = soundfile.read(tmp_path / "hiss.mp3")
    assert 0.5 < abs(resample_poly(samples, 4, 1)).max() < 10 ** (-1 / 20)


def test_the_script_credits_each_word_and_the_voices_take_turns(mute):
    mute.feed("alder.example", entry(TUNNEL[0], 5, summary=FACT), name="Alder Post")
    mute.feed("birch.example", entry(TUNNEL[1], 4), entry(CHEESE), name="Birch Times")
    mute.write(
        "corrections.toml",
        "[[headline]]\nstory = "
        '"https://birch.example/cheesemakers-win-protected-status-for-smoked-ricotta"\ntext = '
        '"Ricotta wins"\n[[lead]]\nitem = '
        '"https://birch.example/flood-damages-pumps-and-closes-the-harbour-tunnel"',
    )
    mute.write(
        "notes/2026-03-10.md",
        "Tolls rise **5%** at [the bridge](https://x.example/). See https://x.example/ too.\n"
        "\n    code",
    )
    mute.update()
    assert [(line["voice"], line["text"]) for line in script_lines(mute)][:-1] == [
        (0, "Good morning. This is Test Digest for Tuesday, March 10th, read by synthetic voices."),
        (1, "A note from the editor. Tolls rise 5 percent at the bridge."),
        (1, "The whole note is on the site."),
        (0, f"From Birch Times: {TUNNEL[1]}."),
        (0, f"According to Alder Post: {FACT}"),
        (0, "It was covered by 2 sources."),
        (1, "In the editor’s words: Ricotta wins."),
        (1, "Its source is Birch Times."),
    ]


def test_only_whole_words_in_the_sites_language_are_spoken(mute):
    cut = (
        "The comet broke into three pieces on Monday night, and astronomers at the observatory say"
    )
    mute.feed(
        "a.example", entry(COMET[0], summary=cut), entry("Get the list at https://a.example/x")
    )
    mute.feed("b.example", entry("Prefeitura anuncia novas regras para o transporte"), lang="pt-BR")
    mute.update()
    assert COMET[0] in script_text(mute)
    assert not re.search("broke|the list|Prefeitura|example", script_text(mute))


def test_the_humming_voice_has_the_pace_of_the_real_ones(hum, voices):
    """So an episode is as long with either."""
    lines = [f"From Birch Times: {TUNNEL[1]}.", FACT, f"{CHEESE}.", "It was covered by one source."]
    spoken = list(map(Pronouncer(speech_rules("en"), {}).pronounced, lines))
    speakers = (Speaker(file, "en") for file in (hum, *voices))
    hummed, *real = (sum(len(each.say(line)) for line in spoken) / each.rate for each in speakers)
    assert real == pytest.approx([hummed, hummed], rel=0.1)


@pytest.mark.parametrize("stories", [9, 60])
def test_an_episode_lasts_from_three_to_seven_minutes(show, stories):
    words = [
        "harbour",
        "tunnel",
        "council",
        "ferry",
        "bridge",
        "museum",
        "railway",
        "airport",
        "library",
        "stadium",
    ]
    for number in range(stories):
        title = (
            f"{invented(number)[:26].title()} Opens New {words[number % 10].title()} For Visitors"
        )
        summary = (
            f"The company {title[:26]} said on Tuesday that it had opened the {words[number % 10]} "
            f"after {number + 2} years of work, and that it expects thousands of visitors to come "
            "there during the first weeks of the spring."
        )
        show.feed(f"p{number}.example", entry(title, summary=summary), name=title[:8])
    (episode,) = show.update(method="components+jaccard", threshold=1).show.episodes
    assert 180 <= episode.seconds <= 420
    assert episode.size < 2.5e6
    assert ("quick reads" in script_text(show)) == (stories == 60)


def test_an_episode_is_spoken_once_and_comes_back_the_same(show, voices):
    show.set(podcast_voices=[str(voices[0])])
    assert "Speaking the episode of 2026-03-10" in show.build()
    first, audio = episodes(show), audio_of(show, episodes(show)[0]).read_bytes()
    show.feed(
        "birch.example", entry(TUNNEL[1], 4), entry(CHEESE, summary="The makers had asked for it.")
    )
    show.feed("cedar.example", entry(TUNNEL[2]), entry(COMET[0]))
    assert "Speaking" not in show.build(now=NOW + timedelta(hours=3))
    assert COMET[0] in show.read("news/stories.json")
    assert episodes(show) == first
    shutil.rmtree(show.folder / ".cache")
    shutil.rmtree(show.output)
    assert "Speaking" in show.build(offline=True)
    assert episodes(show) == first
    assert audio_of(show, first[0]).read_bytes() == audio


@pytest.mark.parametrize(
    ("title", "summary", "withdrawn"),
    [
        (TUNNEL[0].replace("closes", "narrows"), FACT, "tunnel closes"),
        (TUNNEL[0], FACT.replace("40,000", "4,000"), "40,000"),
    ],
)
def test_what_a_publisher_corrects_leaves_the_episode(show, title, summary, withdrawn):
    show.build()
    (first,), link = episodes(show), show.story("tunnel")["items"][0]["url"]
    assert withdrawn in script_text(show)
    show.feed("alder.example", entry(title, 5, link=link, summary=summary))
    assert "Speaking" in show.build(now=NOW + timedelta(hours=1))
    assert [each["guid"] for each in episodes(show)] == [first["guid"]]
    assert "Speaking" not in show.build(now=NOW + timedelta(hours=2))
    for folder in (show.data, show.output):
        assert withdrawn.encode() not in b"".join(files_in(folder).values())


def test_with_no_cache_and_no_voices_the_episodes_come_from_the_live_site(show, hum, tmp_path):
    hub_with(show.server, [hum, hum], default_voices("en"))
    env = {"HF_ENDPOINT": show.server.base, "HF_HOME": str(tmp_path / "first hub")}
    show.build(podcast_voices=None, env=env)
    show.feed("birch.example", entry("Ricotta festival draws a record crowd", at=NOW + DAY))
    show.build(now=NOW + DAY, env=env)
    show.server.routes = {p: r for p, r in show.server.routes.items() if COLLECTION not in p}
    live, before = files_in(show.output), episodes(show)
    show.server.routes |= {f"/{path}": content for path, content in live.items()}

    def build_afresh():
        shutil.rmtree(show.folder / ".cache")
        shutil.rmtree(show.output)
        return show.build(env={"HF_ENDPOINT": show.server.base, "HF_HOME": str(tmp_path / "hub")})

    assert "failed" not in build_afresh().replace("0 failed", "")
    assert files_in(show.output) == live
    show.write("corrections.toml", '[[remove]]\npublisher = "alder.example"')
    assert "failed: the podcast" in build_afresh()
    assert episodes(show) == before[:1]


def test_a_pronunciation_reaches_the_newest_episode_under_its_id(show):
    show.build()
    show.feed("birch.example", entry("Ricotta festival draws a record crowd", at=NOW + DAY))
    show.build(now=NOW + DAY)
    before = episodes(show)
    show.write("pronunciations.txt", "ricotta = ree-cot-ah\n")
    assert show.build().count("Speaking") == 1
    after = episodes(show)
    assert after[1] == before[1]
    assert after[0]["guid"] == before[0]["guid"]
    assert audio_of(show, after[0]) != audio_of(show, before[0])
    assert not audio_of(show, before[0]).exists()


def test_the_last_14_are_published_and_a_lost_cache_refills_newest_first(mute, hum, monkeypatch):
    days = [NOW + n * DAY for n in range(16)]
    for now in days:
        mute.feed("a.example", entry(f"Council opens the {invented(now)[:17]} for all", at=now))
        build = mute.update(now=now, method="components+jaccard", threshold=1)
    assert build.show.waiting == [now.date() for now in days[:1:-1]]
    assert len(list(mute.data.glob("episodes/en/2026/*"))) == 16
    monkeypatch.setattr(production, "START_WITHIN_SECONDS", 0)
    for count in (1, 2):
        show = mute.update(podcast_voices=[str(hum)]).show
        assert [each.day for each in show.episodes] == [now.date() for now in days[::-1][:count]]
        assert len(show.waiting) == 14 - count


@pytest.mark.parametrize(
    ("correction", "gone"),
    [
        ('[[remove]]\npublisher = "alder.example"', ("wrecked", "Alder Post")),
        ('[[remove]]\npublisher = "alder.example"\nkeep_headlines = true', ("wrecked",)),
        (
            "[[hide]]\nstory = "
            '"https://alder.example/harbour-tunnel-closes-after-flood-damages-pumps"',
            ("wrecked", "tunnel"),
        ),
    ],
    ids=["removed", "kept to headlines", "hidden"],
)
def test_removed_text_leaves_the_episode_which_keeps_its_id(show, correction, gone):
    show.build()
    (before,) = episodes(show)
    show.write("corrections.toml", correction)
    show.build()
    (after,) = episodes(show)
    assert after["guid"] == before["guid"]
    assert after["total_time"] < before["total_time"]
    published = files_in(show.output / "news/podcast")
    for words in gone:
        assert words not in script_text(show)
        assert not [name for name, content in published.items() if words.encode() in content]
    assert [file.read_bytes() for file in show.folder.glob("*/*/podcast/**/*.mp3")] == [
        audio_of(show, after).read_bytes()
    ] * 2


@pytest.mark.parametrize("options", [(), ("--keep-headlines",)])
def test_an_erasure_reaches_scripts_that_are_no_longer_published(mute, options):
    mute.feed("alder.example", entry(TUNNEL[0], 5, summary=FACT), name="Alder Post")
    mute.feed("birch.example", entry(CHEESE))
    mute.update()
    mute.set(podcast=False)
    mute.write(".cache/news_cluster/podcast/en/2026-03-10-0123456789ab.mp3", "its recording")
    mute.tool("correct", "remove", "alder.example", "--erase", *options)
    archive = b"".join(files_in(mute.data).values()).decode()
    assert "wrecked" not in archive
    assert (TUNNEL[0] in archive) == (TUNNEL[0] in script_text(mute)) == bool(options)
    assert CHEESE in script_text(mute)
    assert not list(mute.folder.rglob("*.mp3"))


def hub_with(server, voices, names):
    """A loopback stand-in for the hub, which has the voices under these names."""

    def serves(file):
        def reply(handler):
            headers = {
                "X-Repo-Commit": "a" * 40,
                "ETag": f'"{sha1(file.name.encode()).hexdigest()}"',
            }
            return Reply(file.read_bytes(), headers=headers)

        return reply

    for file, name in zip(voices, names, strict=True):
        locale, speaker, quality = name.split("-")
        path = f"{COLLECTION}/{locale[:2]}/{locale}/{speaker}/{quality}/{name}.onnx"
        server.add(path, serves(file))
        server.add(f"{path}.json", serves(Path(f"{file}.json")))


def test_a_failed_download_is_reported_and_the_next_run_speaks_portuguese(site, hum, tmp_path):
    fact = "A prefeitura vai gastar R$ 2,5 milhões em 200 bicicletas novas para o centro da cidade."
    site.feed(
        "a.example", entry("Prefeitura compra bicicletas para o centro", summary=fact), lang="pt-BR"
    )
    site.feed("b.example", entry(CHEESE))
    site.set(podcast=True, DEFAULT_LANG="pt-BR")
    summary = tmp_path / "summary.md"
    env = {"HF_ENDPOINT": site.server.base, "HF_HOME": str(tmp_path / "hub")}
    log = site.tool("ci", "build", env=env | {"GITHUB_STEP_SUMMARY": str(summary)})
    assert "failed: the podcast: the voice pt_BR-faber-medium could not be loaded" in log
    assert "not yet spoken" in summary.read_text(encoding="utf-8")
    assert (episodes(site), texts(site, "news/", "audio")) == ([], [])
    assert "bicicletas" in site.read("news/")

    hub_with(site.server, [hum, hum], default_voices("pt"))
    log = site.build(env=env, now=NOW + timedelta(hours=3))
    assert "failed:" not in log, log
    assert episodes(site)[0]["title"] == "Edição em áudio, 10 de março de 2026"
    assert "terça-feira, 10 de março" in script_text(site)
    assert "2,5 milhões de reais" in script_text(site)
    assert "ricotta" not in script_text(site)

    asked = len([path for path, _ in site.server.requests if "piper" in path])
    shutil.rmtree(site.folder / ".cache")
    assert "Speaking" in site.build(env=env)
    assert len([path for path, _ in site.server.requests if "piper" in path]) == asked


def test_a_download_that_hangs_is_given_up(site, tmp_path, monkeypatch):
    path = f"{COLLECTION}/en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
    site.server.add(f"{path}.json", lambda _: site.server.closing.wait() and None)
    monkeypatch.setenv("HF_ENDPOINT", site.server.base)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setattr(studio, "DOWNLOAD_SECONDS", 2)
    site.tunnel()
    assert site.update(podcast=True).show.waiting == [date(2026, 3, 10)]


def test_the_podcast_is_in_the_menu_and_its_list_has_each_episodes_headlines(show):
    show.build()
    assert "Podcast" in texts(show, "news/2026/03/10/", ".menu a")
    assert TUNNEL[0] in texts(show, "news/podcast/", ".player + ul a")
    assert "news/podcast/feed.xml" in show.read("news/follow/")


def test_the_player_loads_nothing_until_it_is_pressed(show, page):
    show.build(RELATIVE_URLS=True, THEME=str(ROOT / "themes/digest"))
    base, asked = serve(show.output), []
    page.on("request", lambda request: asked.append(request.url))
    for path in ("news/", "news/podcast/", "news/podcast/2026-03-10.html", "news/2026/03/10/"):
        page.goto(f"{base}/{path}", wait_until="networkidle")
        assert page.locator("audio").is_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not [url for url in asked if url.endswith(".mp3")]
    page.locator("audio").press("Space")
    page.wait_for_function("document.querySelector('audio').currentTime > 0")
    duration = page.evaluate("document.querySelector('audio').duration")
    assert duration == pytest.approx(episodes(show)[0]["total_time"], abs=1)


def test_turning_the_podcast_on_and_off_reaches_old_pages(show):
    show.build(podcast=False)
    without = files_in(show.output)
    show.build(podcast=True)
    assert texts(show, "news/2026/03/10/", ".player b") == ["Spoken edition, March 10"]
    show.build(podcast=False)
    assert files_in(show.output) == without


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"podcast_voices": ["john"]}, "'john' is no voice"),
        ({"podcast_cover": "small.png"}, "600 by 600 pixels"),
        ({"podcast_cover": "pelicanconf.py"}, "no JPEG or PNG"),
        ({"podcast_email": "me"}, "must be one address"),
        ({"DEFAULT_LANG": "de"}, "English and Portuguese"),
    ],
)
def test_a_wrong_setting_stops_the_build_before_any_feed_is_asked(site, settings, message):
    site.tunnel()
    Image.new("RGB", (600, 600)).save(site.folder / "small.png")
    assert message in site.build(ok=False, podcast=True, **settings)
    assert not site.server.requests


def test_a_given_cover_is_made_fit_for_directories(mute):
    mute.tunnel()
    Image.new("RGBA", (3200, 3200)).save(mute.folder / "cover.png")
    with Image.open(io.BytesIO(mute.update(podcast_cover="cover.png").show.cover)) as cover:
        assert (cover.mode, cover.size, cover.getpixel((9, 9))) == ("RGB", (3000, 3000), (255,) * 3)


def test_without_the_extra_only_a_site_with_a_podcast_stops(site):
    absent = ("piper", "soundfile", "mutagen", "unicode_rbnf", "news_cluster.podcast.speech")
    site.write(
        "lacking/sitecustomize.py", f"import sys\nsys.modules.update(dict.fromkeys({absent}))"
    )
    env = {"PYTHONPATH": os.pathsep.join(map(str, (site.folder / "lacking", ROOT / "plugins")))}
    site.tunnel()
    assert 'needs the "podcast" extra' in site.build(ok=False, env=env, podcast=True)
    assert not site.server.requests
    site.build(env=env, podcast=False)
    assert not (site.output / "news/podcast").exists()


def test_an_episode_announces_each_section_that_it_tells_a_story_of(show):
    show.feed("cedar.example", entry(COMET[0]), name="Cedar Sky")
    sections = {"Space": ["comet"], "Sport": ["football"], "Food & Drink": ["ricotta"]}
    show.refresh(sections=sections, ranking={"by_section_after": 1})
    said = script_text(show)
    expected = ["tunnel", "Next, Space.", "Vesna", "Next, Food and Drink.", "ricotta"]
    assert sorted(expected, key=said.index) == expected
    assert "Sport" not in said
