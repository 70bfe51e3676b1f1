"""Run a build or a command in a process of its own, without the cost of starting Python.

Importing Pelican, NumPy and the models takes most of a small build's time. So one process loads
them, and each run is a fork of that.
"""

import multiprocessing
import os
import runpy
import sys
import tempfile
from functools import cache
from multiprocessing import forkserver
from pathlib import Path
from unittest.mock import patch

CAN_FORK = sys.platform == "linux"  # macOS's own libraries crash in a fork


def run_forked(arguments, cwd, env):
    """As `python -m …` or `python -c …`. Returns its exit status, and all that it printed."""
    with tempfile.NamedTemporaryFile() as log:
        process = _context().Process(target=_run, args=(arguments, cwd, env, log.name))
        process.start()
        process.join()
        return process.exitcode, Path(log.name).read_text(encoding="utf-8")


@cache
def _context():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["preloaded"])
    # Before Python 3.13, the server is not given this process's path.
    with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path), COLUMNS="300"):
        forkserver.ensure_running()
    return context


def _run(arguments, cwd, env, log):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    descriptor = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(descriptor, stream)
    sys.path.insert(0, str(cwd))
    sys.dont_write_bytecode = True
    option, program, *sys.argv[1:] = arguments
    if option == "-m":
        runpy.run_module(program, run_name="__main__", alter_sys=True)
    else:
        exec(program, {"__name__": "__main__"})
