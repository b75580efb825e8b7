"""Reading hints aloud with the system's speech program. The text goes in as data, on its input."""

import contextlib
import shutil
import subprocess
import tempfile

from ..game.refusals import RefusalError
from ..game.words import Words
from ..language import Language

_SAPI = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech; "
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())"
)


class Speaker:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._program: list[str] | None = None
        self._speaking: subprocess.Popen[bytes] | None = None

    @property
    def is_on(self) -> bool:
        return self._program is not None

    def switch(self, on: bool) -> None:
        """Raises `RefusalError` if the system has no speech program."""
        self.stop()
        installed = (p for p in _programs(self._words.wording.lang) if on and shutil.which(p[0]))
        self._program = next(installed, None)
        if on and not self.is_on:
            raise RefusalError("no-speech")

    def say(self, text: str) -> None:
        """Start to speak, cutting short what was being said."""
        self.stop()
        if self._program is None:
            return
        # A pipe would hold the game up until a long proof had been read out.
        with contextlib.suppress(OSError), tempfile.TemporaryFile() as script:
            script.write(self._words.for_the_ear(text).encode())
            script.seek(0)
            quiet = subprocess.DEVNULL
            self._speaking = subprocess.Popen(self._program, stdin=script, stdout=quiet, stderr=quiet)

    def stop(self) -> None:
        if self._speaking:
            self._speaking.kill()
            self._speaking.wait()
            self._speaking = None


def _programs(language: Language) -> list[list[str]]:
    chinese = language is Language.ZH
    return [
        ["say", *(["-v", "Tingting"] if chinese else []), "-f", "-"],
        ["espeak-ng", "-v", "cmn-latn-pinyin" if chinese else "en", "--stdin"],
        ["espeak", "-v", "zh" if chinese else "en", "--stdin"],
        ["powershell.exe", "-NoProfile", "-Command", _SAPI],
    ]
