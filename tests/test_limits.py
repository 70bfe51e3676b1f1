"""A feed past a limit is refused with its cause, and costs nothing else."""

import gzip
import json
import sys

import pytest

from support import CHEESE, Reply, entry, rss, run

CAPPED_BUILD = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (900 * 2**20, 900 * 2**20))
import pelican
pelican.main(["-s", "pelicanconf.py"])
"""


ATTRIBUTES = "<x " + " ".join(f'a:b{n}=""' for n in range(300)) + "/>"
LINKS = "".join(entry("x", link=str(n)) for n in range(2000))


def inheriting(attribute, inner):
    return f'<rss version="2.0" {attribute}><channel>{inner}</channel></rss>'.encode()


def endless(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n<rss>")
    while True:
        handler.wfile.write(b"x" * 2**16)


def with_entities(declarations, title):
    return f"<!DOCTYPE rss [\n{declarations}\n]>\n" + rss("a.example", entry("@")).decode().replace(
        ">@<", f">{title}<"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
def test_hostile_feeds_are_refused_under_a_memory_cap(site):
    bomb = gzip.compress(b"0" * 2**24) * 120
    laughs = "\n".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    nested = with_entities('<!ENTITY e0 "ha">\n' + laughs, "&e10;")
    hostile = [
        (Reply(bomb, headers={"Content-Encoding": "gzip"}), "bytes in a body"),
        (bomb, "bytes in a body"),
        (endless, "bytes in a body"),
        (nested.encode(), "entities inside an entity"),
        (('<?xml version="1.0" encoding="UTF-16"?>' + nested).encode("utf-16"), "entities inside"),
        (
            with_entities(f'<!ENTITY a "{"x" * 50_000}">', "&a;" * 50_000).encode(),
            "entity expansion",
        ),
        (rss("a.example", *[entry("x")] * 10_001), "entries"),
        (rss("a.example", entry("x" * 3_000_000)), "bytes in a field"),
        (rss("a.example", entry("x", extra="<a>" * 50_000)), "levels of nesting"),
        (rss("a.example", entry("x", extra="<b/>" * 2_000_000)), "tags"),
        (rss("a.example", entry("x", extra="<a " * 1_300_000)), "tags"),
        (inheriting(f'xmlns:a="urn:>{"x" * 10**6}"', ATTRIBUTES), "inherited attributes"),
        (inheriting(f"xml:base='https://a.example/{'x' * 10**6}/'", LINKS), "inherited attributes"),
        (inheriting(f'xml:lang="{"x_" * 10**5}"', LINKS), "inherited attributes"),
        (inheriting("", f'<a xml:base="{"x" * 2000}/">' * 150 + LINKS), "inherited attributes"),
        (b'{"items": ' + b"[" * 200_000, "nesting"),
        (json.dumps({"items": [{}] * 10_001}).encode(), "entries"),
    ]
    causes = {site.server.add(f"/{n}", reply): cause for n, (reply, cause) in enumerate(hostile)}
    site.sources.extend({"url": url} for url in causes)
    site.feed("good.example", entry(CHEESE, summary="<div>" * 100_000))
    site.set()
    run("-c", CAPPED_BUILD, cwd=site.folder, env={"OPENBLAS_NUM_THREADS": "1"}, is_fresh=True)

    errors = {feed["url"]: feed["error"] or "" for feed in site.published["feeds"]}
    assert {url: errors[url] for url, cause in causes.items() if cause not in errors[url]} == {}
    assert [story["title"] for story in site.published["stories"]] == [CHEESE]
