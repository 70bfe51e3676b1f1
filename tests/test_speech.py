"""Text as the podcast's script has it, and as its voices are given it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("piper", reason="needs the podcast extra")

from piper import PiperVoice

from humming import write_humming_voice
from news_cluster.config.podcast import read_pronunciations
from news_cluster.errors import NewsClusterError
from news_cluster.podcast.speech.pronouncing import Pronouncer
from news_cluster.podcast.speech.rules import speech_rules
from news_cluster.podcast.speech.speakable import is_speakable, publisher_name
from news_cluster.podcast.speech.wording import for_the_ear


def said(text, language="en", **own):
    rules = speech_rules(language)
    return Pronouncer(rules, own).pronounced(for_the_ear(text, rules))


@pytest.mark.parametrize(
    ("written", "script"),
    [
        ("Fernway raises $2.5B", "Fernway raises 2.5 billion dollars"),
        ("A £40m deal for €1", "A 40 million pound deal for 1 euro"),
        ("From $19.99 or $0.50", "From 19 dollars 99 or 50 cents"),
        ("It costs $10-$15/month", "It costs 10 dollars to 15 dollars a month"),
        ("Up by $50 to $349.99", "Up by 50 dollars to 349 dollars 99"),
        ("From $900 to $1.2 billion", "From 900 dollars to 1.2 billion dollars"),
        ("From $10 to $15 million", "From 10 to 15 million dollars"),
        ("$5 million dollars for 100-200 people", "5 million dollars for 100 to 200 people"),
        ("Cut by .75% in 2 1/2 years", "Cut by 0.75 percent in 2 and a half years"),
        ("100m sprinters and 2m people", "100m sprinters and 2 million people"),
        ('The 85" screen at -6C', "The 85 inch screen at minus 6 degrees Celsius"),
        ("[Satire] Mayor resigns", "Satire: Mayor resigns"),
        ("A $5 BİLLİON deal", "A 5 dollar BİLLİON deal"),
        ("Priced at Rs. 1,29,999 in India", "Priced at 1,29,999 rupees in India"),
        ("Up 5-10% to 3.2%", "Up 5 to 10 percent to 3.2 percent"),
        (
            "A 2TB drive and 16 GB of RAM at -5°C",
            "A 2 terabyte drive and 16 gigabytes of RAM at minus 5 degrees Celsius",
        ),
        ("10M users watch in 4K, 3M says", "10 million users watch in 4K, 3M says"),
        ("Due Jan. 5, or on 2 March", "Due January 5th, or on the 2nd of March"),
        ("Windows 11 May Get It by 2026-03-01", "Windows 11 May Get It by March 1st, 2026"),
        ("The 737-800 won 3-1", "The 737-800 won 3 to 1"),
        (
            "AT&T vs. Disney+ — a #1 fight 🔥 [video]",
            "AT and T versus Disney plus, a number 1 fight",
        ),
        ("Artificial intelligence (AI) at Fernway (UK)", "Artificial intelligence at Fernway (UK)"),
        ("A flaw (CVE-2026-12345) in v2.0", "A flaw in version 2.0"),
    ],
)
def test_an_english_script_has_words_for_signs(written, script):
    assert for_the_ear(written, speech_rules("en")) == script


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (
            "In 2026, 2005 and the 1990s",
            "In twenty twenty-six, two thousand five and the nineteen nineties",
        ),
        (
            "Linux 6.19 and Go 1.25.3 gain 6.19%",
            "Linux six point nineteen and Go one point twenty-five point three gain six point one "
            "nine percent",
        ),
        ("Matter 2.0 at 9:05 a.m.", "Matter two point oh at nine oh five eh-em"),
        ("The RTX 5090 at 1080p", "The ar-tee-ex fifty ninety at ten eighty P"),
        (
            "Storm Kills 150 People of 1,250",
            "Storm Kills one hundred fifty People of one thousand two hundred fifty",
        ),
        ("The FAA’s GPUs and NASA's RAM", "The ef-eh-eh's jee-pee-yoo's and Nasa's Ram"),
        ("1,404 read 404 Media", "one thousand four hundred four read four oh four Media"),
        ("The 1,000th goal at 1:30PM", "The one thousandth goal at one thirty pee-em"),
        ("MAN DIES IN CAR AS FBI LAW ENDS", "man dies in car as ef-bee-eye law ends"),
        ("TWO MEN DIE", "two men die"),
        ("US TO SUE CEO OVER 3 NEW AIR FEES", "yoo-ess to sue see-ee-oh over three new air fees"),
        ("An AMD RTX GPU", "An eh-em-dee ar-tee-ex jee-pee-yoo"),
        (
            "A $1999 TV in 1999",
            "A one thousand nine hundred ninety-nine dollar tee-vee in nineteen ninety-nine",
        ),
        ("Cuts 4312 jobs", "Cuts four thousand three hundred twelve jobs"),
        ("3m riders and 2m without power", "three million riders and two million without power"),
        ("4m waves end the 100m heats", "four M waves end the one hundred M heats"),
        ("It passes 218-214", "It passes two hundred eighteen to two hundred fourteen"),
        ("King Olav V meets Leo XIV", "King Olav the fifth meets Leo the fourteenth"),
        ("World War I and Super Bowl LX", "World War one and Super Bowl sixty"),
        ("Why I left X, by Malcolm X in size XL", "Why I left X, by Malcolm X in size ex-ell"),
        ("The U.S. will NOT help us", "The yoo-ess will Not help us"),
        ("Booking.com and Diablo IV on IoT", "Booking dot com and Diablo four on eye-oh-tee"),
    ],
)
def test_english_is_said_as_a_newsreader_would(written, words):
    assert said(written) == words


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (
            "Multa de R$ 1,5 bi e US$ 20 mil",
            "Multa de um vírgula cinco bilhão de reais e vinte mil dólares",
        ),
        ("Lucro de US$ 2 milhões", "Lucro de dois milhões de dólares"),
        (
            "Custa R$ 1.299,90 ou 5 €",
            "Custa mil duzentos e noventa e nove reais e noventa centavos ou cinco euros",
        ),
        (
            "Selic sobe 0,25 p.p. para 14,75%",
            "Selic sobe zero vírgula vinte e cinco ponto percentual para catorze vírgula setenta "
            "e cinco por cento",
        ),
        (
            "Em 01/03/2026, às 14h30",
            "Em primeiro de março de dois mil e vinte e seis, às catorze horas e trinta",
        ),
        ("Nesta terça-feira (4), às 2h", "Nesta terça-feira, dia quatro, às duas horas"),
        ("2 pessoas, 2 dias e 200 mil vagas", "duas pessoas, dois dias e duzentas mil vagas"),
        (
            "Switch 2 chega na 1ª semana do 3º mês",
            "Switch dois chega na primeira semana do terceiro mês",
        ),
        ("Faz 40° no 2° dia", "Faz quarenta graus no segundo dia"),
        ("100 000 habitantes e 2 motoristas", "cem mil habitantes e dois motoristas"),
        ("US$ 1.5 bilhão ou R$ 1 mil", "um vírgula cinco bilhão de dólares ou mil reais"),
        ("Vence os 200m e empata em 1x1", "Vence os duzentos metros e empata em um a um"),
        ("Android 16.2 tem 1/3 do mercado", "Android dezesseis ponto dois tem um terço do mercado"),
        (
            "Mínima de 12° e frio de 5º na serra",
            "Mínima de doze graus e frio de cinco graus na serra",
        ),
        ("Termina em 3° no GP", "Termina em terceiro no gê-pê"),
        ("Fábrica faz 1° teste", "Fábrica faz primeiro teste"),
        ("Faz 5° na serra", "Faz cinco graus na serra"),
        ("Vence por 3 a 1 fora e atrasa 1 semana", "Vence por três a um fora e atrasa uma semana"),
        ("A escala 6x1 avança", "A escala seis por um avança"),
        (
            "Vence por 88 x 79 ou por 6x1",
            "Vence por oitenta e oito a setenta e nove ou por seis a um",
        ),
        ("Mede 10 x 15 cm", "Mede dez por quinze centímetros"),
        (
            "Dom João VI, Elizabeth II e Leão XIV",
            "Dom João sexto, Elizabeth segunda e Leão catorze",
        ),
        ("STF VAI MUDAR A LEI E O RIO", "ésse-tê-éfe vai mudar a lei e o rio"),
        ("STF e ONU debatem IA nos EUA", "ésse-tê-éfe e Onu debatem i-á nos Estados Unidos"),
    ],
)
def test_portuguese_is_said_as_a_newsreader_would(written, words):
    assert said(written, "pt") == words


@pytest.mark.parametrize(("language", "phonemes"), [("en", "en"), ("pt", "pt-br")])
def test_each_letter_is_one_stressed_word_to_the_voice(tmp_path, language, phonemes):
    # Through a voice, which starts eSpeak once. After a second start, eSpeak reads freed memory.
    voice = PiperVoice.load(write_humming_voice(tmp_path / "hum.onnx"))
    voice.config.espeak_voice = phonemes
    for letter in speech_rules(language).letters:
        (sounds,) = voice.phonemize(f"{letter}-{letter}")
        assert sounds.count("ˈ") == 2 * len(letter.split("-")), letter


@pytest.mark.parametrize(
    "text",
    [
        "Read it at https://alder.example/tunnel today.",
        "See www.alder.example for more.",
        "Visit alder.com for more.",
        "Write to tips@alder.example now.",
        "The <b>tunnel</b> closes",
        "Say [[hɛloʊ]] to the tunnel",
        "The tunnel closes because of…",
        "The tunnel costs some […] Read on.",
        "港のトンネルが閉鎖",
        "2026",
    ],
)
def test_what_is_not_read_aloud(text):
    assert not is_speakable(text)


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("The Alder Post", "The Alder Post"),
        ("alder.co.uk", "Alder"),
        ("news.abc.com", "ABC"),
        ("finance.alder.com", "Alder Finance"),
        ("www1.ab.com.br", "AB"),
        ("github.com/alder/tunnel", "Github"),
        ("one.two.three.alder.org", "a website"),
    ],
)
def test_a_publisher_is_never_named_by_its_address(name, spoken):
    assert publisher_name(name, speech_rules("en")) == spoken


@given(
    st.lists(
        st.sampled_from([*"$€R%.,:/-–×&#[]<>()' 0129ºAIVXhk", "mi", "May ", "²", "٣", "9" * 30])
    ),
    st.sampled_from(["en", "pt"]),
)
def test_a_voice_gets_only_words_and_punctuation(pieces, language):
    assert re.fullmatch(r"(?:[^\W\d_]|[ .,:;!?'-])*", said("".join(pieces), language))


def test_the_maintainers_pronunciations_come_first(tmp_path):
    file = tmp_path / "pronunciations.txt"
    typed = (
        '\ufeff# Names\r\n\r\nnginx = engine X  # a server\r\n"AT&T"=“ay tee and tee”\r\nWHO '
        "= W H O\r\nHuawei = hwah-way\r\nC# = see sharp"
    )
    file.write_bytes(typed.encode())
    words = said("Nginx, AT&T, C# and Huawei tell the WHO who", **read_pronunciations(file))
    assert words == "engine X, ay tee and tee, see sharp and hwah-way tell the W H O who"
    own = {"Kyiv": "KEE-iv", "O’Neil": "oh neel", "GIF": "jif", "WHO": "W H O", "who": "hoo"}
    assert said("Kyiv, O’Neil, GIFs, WHO, who", **own) == "kee-iv, oh neel, jifs, W H O, hoo"
    file.write_text("nginx = engine X\nGIF: jif\n", encoding="utf-8")
    with pytest.raises(NewsClusterError, match=r"line 2: write the word, an equals sign"):
        read_pronunciations(file)
