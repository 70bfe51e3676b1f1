"""A site's own colour, logo, subtitle, stylesheet and mail templates."""

from email import message_from_bytes, policy
from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from news_cluster import THEME
from news_cluster.config import colours
from news_cluster.config.look import Look
from news_cluster.errors import NewsClusterError
from support import assert_equals_a_full_build, serve

SUBTITLE = "Ships <b>& ports</b>"


def draw_logo(site, colour, size=(900, 300)):
    logo = Image.new("RGBA", size)
    ImageDraw.Draw(logo).ellipse((10, 10, size[0] - 10, size[1] - 10), colour)
    exif = Image.Exif()
    exif[315] = "A private name"
    logo.save(site.folder / "logo.png", exif=exif)
    site.set(logo="logo.png")


def picture(site, path):
    return Image.open(site.output / path).convert("RGB")


def mail(site):
    site.tool("mail", "--dry-run")
    file = next((site.folder / "outbox").glob("*digest*.eml"))
    return message_from_bytes(file.read_bytes(), policy=policy.default)


@given(st.binary(min_size=3, max_size=3))
def test_any_colour_gets_shades_that_can_be_read(parts):
    look = Look(own_colour=f"#{parts.hex()}")
    assert colours.contrast(look.on_light, colours.LIGHT_WASH) >= 4.5
    assert colours.contrast(look.on_dark, colours.DARK_WASH) >= 4.5
    if colours.contrast(look.colour, colours.LIGHT_WASH) >= 4.6:
        assert look.on_light == look.colour


@pytest.mark.parametrize("typed", ["#008080", "008080", " Teal;", "rgb(0, 128, 128)"])
def test_a_colour_may_be_written_in_any_usual_way(typed):
    assert colours.colour(typed) == "#008080"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"colour": "red; } body { display: none"}, "COLOUR must be a colour"),
        ({"color": "red"}, "Did you mean NEWS_CLUSTER_COLOUR"),
        ({"logo": "logo.svg"}, "export one as PNG"),
        ({"stylesheet": "absent.css"}, "STYLESHEET: there is no file"),
    ],
)
def test_a_wrong_setting_says_what_to_do(site, settings, message):
    site.write("logo.svg", "<svg/>")
    site.set(**settings)
    with pytest.raises(NewsClusterError, match=message):
        _ = site.config


def test_the_look_reaches_old_pages_the_icon_and_the_mail(site, page):
    site.tunnel()
    site.build(THEME=THEME, RELATIVE_URLS=True)
    site.write("my.css", "\ufeffmain > h1 { font-style: italic }\r\n")
    draw_logo(site, "white")
    site.build(colour="yellow", stylesheet="my.css", SITESUBTITLE=SUBTITLE)
    assert_equals_a_full_build(site)
    page.goto(f"{serve(site.output)}/{site.story('tunnel')['url']}")
    expect(page.locator(".subtitle")).to_have_text(SUBTITLE)
    expect(page.locator("h1")).to_have_css("font-style", "italic")
    assert page.locator(".brand img").evaluate("logo => logo.naturalWidth") > 0
    page.get_by_role("link", name="Test Digest").click()
    page.set_viewport_size({"width": 320, "height": 640})
    for scheme, shade in (("light", "rgb(110, 110, 0)"), ("dark", "rgb(255, 255, 0)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".covered")).to_have_css("color", shade)
        assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    icon = picture(site, "news/icon-192.png")
    assert (icon.getpixel((0, 0)), icon.getpixel((96, 96))) == ((28, 26, 23), (255, 255, 255))
    assert b"private" not in (site.output / "news/logo.png").read_bytes()
    html = mail(site).get_body(("html",)).get_content()
    assert 'src="https://digest.example/news/logo.png"' in html
    assert "Ships &lt;b&gt;&amp; ports" in html
    assert "#6e6e00" in html
    assert colours.STOCK not in html


def test_a_logo_in_sixteen_bits_of_grey_keeps_its_shade(site):
    Image.new("I;16", (9, 9), 8000).save(site.folder / "logo.png")
    site.set(logo="logo.png")
    assert Image.open(BytesIO(site.config.look.logo)).getpixel((0, 0)) == (31, 31, 31)


def test_without_a_logo_the_icon_has_the_colour_and_the_stylesheet_works_under_any_theme(site):
    site.tunnel()
    site.write("my.css", ".card { color: teal }")
    site.build(colour="#0b6e4f", stylesheet="my.css")
    assert "news/own.css" in site.read("news/")
    assert site.read("news/own.css") == ".card { color: teal }"
    site.build(THEME=THEME)
    assert picture(site, "news/icon-512.png").getpixel((0, 0)) == (11, 110, 79)


def test_the_podcasts_cover_has_the_colour_the_logo_and_the_subtitle(site):
    cover_image = pytest.importorskip("news_cluster.podcast.cover").cover_image
    draw_logo(site, "navy", (300, 300))
    site.set(colour="yellow")
    without = cover_image(None, "Harbour News", site.config.look)
    site.set(SITESUBTITLE=SUBTITLE)
    jpeg = cover_image(None, "Harbour News", site.config.look)
    cover = Image.open(BytesIO(jpeg))
    assert jpeg != without
    assert cover.getpixel((10, 10)) == pytest.approx((255, 255, 0), abs=4)
    assert cover.getpixel((260, 260)) == pytest.approx((0, 0, 128), abs=4)
    assert cover.crop((120, 600, 1280, 1280)).convert("L").getextrema()[0] < 40  # dark letters


def test_a_theme_can_replace_the_mails_templates_and_a_broken_one_loses_no_mail(site, mailbox):
    site.tunnel()
    site.build(THEME_TEMPLATES_OVERRIDES=["templates"])
    site.write("templates/news/mail/frame.html", "{{ gone }}")
    env = mailbox.environment
    assert "frame.html, line 1" in site.tool("mail", ok=False, env=env)
    site.write("templates/news/mail/frame.html", "<h1>Ahoy</h1>{% block body %}{% endblock %}")
    site.tool("mail", env=env)
    ((_, message),) = mailbox.messages
    assert message.get_body(("html",)).get_content().startswith("<h1>Ahoy</h1>")
