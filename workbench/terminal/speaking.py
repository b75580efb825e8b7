"""Reading hints aloud with the system's speech program. The text goes in as data, on its input."""

import shutil
import subprocess
import tempfile

from ..game.refusals import RefusalError
from ..game.words import Words
from ..language import Language

_SAPI = (  # it fails if Windows has no voice for the language
    "$ErrorActionPreference = 'Stop'; [Console]::InputEncoding = [Text.Encoding]::UTF8; "
    "Add-Type -AssemblyName System.Speech; $speaker = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "$voices = @($speaker.GetInstalledVoices().VoiceInfo | Where-Object {{ $_.Culture.Name -like '{}*' }}); "
    "$speaker.SelectVoice($voices[0].Name); $speaker.Speak([Console]::In.ReadToEnd())"
)


class Speaker:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._program: list[str] | None = None
        self._speaking: subprocess.Popen[bytes] | None = None
        self._has_failed = False

    @property
    def is_on(self) -> bool:
        return self._program is not None

    def switch(self, on: bool) -> None:
        """Raises `RefusalError` if the system has no speech program."""
        self.stop()
        self._has_failed = False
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
        try:
            with tempfile.TemporaryFile() as script:
                script.write(self._words.for_the_ear(text).encode())
                script.seek(0)
                quiet = subprocess.DEVNULL
                self._speaking = subprocess.Popen(self._program, stdin=script, stdout=quiet, stderr=quiet)
        except OSError:
            self._has_failed = True

    def complaint(self) -> str:
        """If the program has failed, switch off and say so."""
        if not (self._program and (self._has_failed or (self._speaking and self._speaking.poll()))):
            return ""
        program = self._program[0]
        self.switch(on=False)
        return self._words("speech.failed", program=program)

    def stop(self) -> None:
        if self._speaking:
            self._has_failed = bool(self._speaking.poll())
            self._speaking.kill()
            self._speaking.wait()
            self._speaking = None


def _programs(language: Language) -> list[list[str]]:
    chinese = language is Language.ZH
    return [
        ["say", *(["-v", "Tingting"] if chinese else []), "-f", "-"],
        ["espeak-ng", "-v", "cmn-latn-pinyin" if chinese else "en", "--stdin"],
        ["espeak", "-v", "zh" if chinese else "en", "--stdin"],
        ["powershell.exe", "-NoProfile", "-Command", _SAPI.format(language)],
    ]
