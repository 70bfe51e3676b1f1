"""Run a function in other processes, so that parsing uses every core.

They are started afresh. `multiprocessing` would either fork beside Pelican's threads, or run the
program that started the build a second time.
"""

import gc
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

R = TypeVar("R")
_BROKEN = (EOFError, OSError, pickle.UnpicklingError)
_IMPORT_ROOT = Path(__file__).parents[__name__.count(".")]
_PROGRAM = f"import sys; sys.path[:0] = sys.argv[1:]; from {__name__} import serve; serve()"


class Workers(Generic[R]):
    """Call it as you would `function`. Each thread that does so gets a process of its own."""

    def __init__(self, function: Callable[..., R]) -> None:
        self._function = function
        self._own = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []

    def __call__(self, *arguments: object) -> R:
        if not hasattr(self._own, "process"):
            self._own.process = self._start()
        if self._own.process is None:
            return self._function(*arguments)
        try:
            _send(arguments, self._own.process.stdin)
            result, error = _receive(self._own.process.stdout)
        except _BROKEN:
            del self._own.process  # it has died, so the next call starts another
            raise
        if error:
            raise error
        return cast(R, result)

    def close(self) -> None:
        for process in self._processes:
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> subprocess.Popen[bytes] | None:
        """None where no process can be started, which is no fault of a feed's."""
        command = [sys.executable, "-c", _PROGRAM, *sys.path, str(_IMPORT_ROOT)]
        try:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._processes.append(process)
            _send(self._function, process.stdin)
            _receive(process.stdout)  # it says that it is ready
        except _BROKEN:
            return None
        return process


def serve() -> None:
    """A worker's whole life. It ends when the build does, also if that is killed."""
    gc.set_threshold(100_000)
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        function = _receive(sys.stdin.buffer)
        _send(None, results)
        while True:
            arguments = _receive(sys.stdin.buffer)
            try:
                _send((function(*arguments), None), results)
            except Exception as error:
                _send((None, error), results)


def _send(value: object, pipe: Any) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _receive(pipe: Any) -> Any:
    return pickle.load(pipe)
