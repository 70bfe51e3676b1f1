"""Time a command and watch its memory, child processes included."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil


def measure(command: list[str], folder: Path) -> tuple[float, int, str]:
    """Seconds, peak megabytes, and the last line that it printed."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = (parent, *parent.children(recursive=True))
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.05)
        printed = process.communicate()[0]
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{printed}")
    return time.perf_counter() - started, peak // 10**6, printed.strip().rpartition("\n")[2]
