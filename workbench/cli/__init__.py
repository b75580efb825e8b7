"""The `wb` command. It imports nothing heavy until a command needs it."""

import contextlib
import gc
import io
import os
import signal
import sys
from typing import NoReturn


def main() -> NoReturn:
    # These suit a short-lived program and not a library, so they are set only here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    _prepare_streams()
    _stop_on_signals()
    try:
        from .app import run

        status = run(sys.argv[1:])
        gc.freeze()  # spares a last collection, which takes a fifth of a short run
        sys.exit(status)
    except KeyboardInterrupt as interrupt:
        with contextlib.suppress(OSError):  # the terminal may be gone
            sys.stderr.flush()
        (number,) = interrupt.args or [signal.SIGINT]
        os._exit(128 + number)  # without waiting for a thread that is compiling or reading a pipe


def _stop_on_signals() -> None:
    """Being told to end is like Ctrl-C, so drafts are saved and partial files removed."""

    def interrupt(number: int, _frame: object) -> None:
        raise KeyboardInterrupt(number)

    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(number) is signal.SIG_DFL:  # and not ignored, as under nohup
            signal.signal(number, interrupt)


def _prepare_streams() -> None:
    """Make results UTF-8 whatever the locale, and take a stream that was closed for an empty one."""
    for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
