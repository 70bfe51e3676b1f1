"""With many feeds, other processes do the parsing."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from news_cluster.archive.store import Archive
from news_cluster.errors import Fault
from news_cluster.workers import Workers
from support import ROOT, entry, invented, titles


def test_many_feeds_read_as_few_do(site, monkeypatch):
    monkeypatch.setenv("FEED_KEY", "a-long-secret-key")
    for number in range(25):
        site.feed(f"{number}.example", entry(invented(number), summary="Key a-long-secret-key."))
    site.sources[0]["url"] += "?key=${FEED_KEY}"
    site.server.routes["/1.example"] = b"<!doctype html><html>"
    published = site.refresh(exclude=[invented(2)])
    assert titles(published) == sorted(invented(number) for number in (0, *range(3, 25)))
    (failed,) = (state for state in Archive(site.data).read_state().feeds.values() if state.error)
    assert (failed.error_kind, failed.error) == (
        Fault.CONTENT,
        "the answer is a web page, not a feed",
    )
    (private,) = (story for story in published.stories if story.lead.title == invented(0))
    assert "a-long-secret-key" not in private.lead.summary
    assert not [child for child in psutil.Process().children() if "workers" in str(child.cmdline())]


def test_a_worker_that_dies_costs_one_call():
    workers = Workers(eval)
    with pytest.raises(EOFError):
        workers("__import__('os')._exit(1)")
    assert workers("__import__('os').getpid()") != os.getpid()
    workers.close()


def test_a_worker_ends_with_a_build_that_is_killed():
    program = (
        "import os; from news_cluster.workers import Workers; "
        "workers = Workers(os.getpid); print(workers(), flush=True); os._exit(9)"
    )
    command = [sys.executable, "-c", program]
    run = subprocess.run(command, cwd=ROOT / "plugins", stdout=subprocess.PIPE, check=False)
    worker = int(run.stdout)
    for _ in range(100):
        if not psutil.pid_exists(worker) or psutil.Process(worker).status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.05)
    pytest.fail("the worker is still running")


def test_where_no_process_can_start_the_work_is_done_here(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    assert Workers(os.getpid)() == os.getpid()
