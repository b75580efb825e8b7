import io
import shutil
import subprocess
import sys
import types

import pytest

from workbench.game.events import write_event
from workbench.language import Language
from workbench.terminal import listening, speaking
from workbench.terminal.speaking import _programs


def synthesize(text):
    pytest.importorskip("pocketsphinx")
    if not (shutil.which("espeak-ng") and shutil.which("sox")):
        pytest.skip("needs espeak-ng and sox")
    wave = subprocess.check_output(["espeak-ng", "-v", "en-us", "-s", "140", "--stdout", text])
    convert = "sox -R -t wav - -t raw -r 16000 -b 16 -c 1 -e signed - gain -3 pad 0.3 0.3"
    return subprocess.check_output(convert.split(), input=wave)


class PortAudioError(Exception):
    pass


def plug_in(monkeypatch, stream):
    module = types.SimpleNamespace(RawInputStream=stream, PortAudioError=PortAudioError)
    monkeypatch.setitem(sys.modules, "sounddevice", module)


@pytest.fixture
def say(play, monkeypatch):
    """Speak into a microphone that hears only that, and then silence."""

    def speak(text):
        class Microphone(io.BytesIO):
            def read(self, frames):
                return super().read(2 * frames).ljust(2 * frames, b"\0"), False

        audio = synthesize(text)
        plug_in(monkeypatch, lambda **_: Microphone(audio))
        return play("listen")

    return speak


def test_spoken_commands_play_the_game(play, say):
    assert say("row eight column five three").text == "r8c5 is a given."
    say("row two column six three")
    say("strike row one column three eight")
    assert list(map(write_event, play.game.events)) == ["place r2c6=3", "strike r1c3=8"]
    assert say("undo").text.startswith("Undone") and say("hint").heading == "Hint"


def test_the_recogniser_hears_the_words():
    assert listening.recognise(synthesize("row eight column five three")) == "r8c5=3"
    assert listening.recognise(bytes(32_000)) is None


@pytest.mark.parametrize(
    "text",
    [
        "what is for dinner tonight",
        "one two three",
        "row row row your boat",
        "I need a hint of lemon in my tea",
    ],
)
def test_unrelated_speech_makes_no_move(play, say, text):
    assert "not a command" in say(text).text and not play.game.events


def test_what_is_missing_takes_one_line(play, monkeypatch):
    pytest.importorskip("pocketsphinx")

    def unplugged(**_):
        raise PortAudioError

    plug_in(monkeypatch, unplugged)
    assert play("listen").text.startswith("No microphone")
    monkeypatch.setitem(sys.modules, "pocketsphinx", None)
    listening._decoder.cache_clear()
    assert "pip install pocketsphinx sounddevice" in play("listen").text
    monkeypatch.setenv("PATH", "")
    assert play("speak").text == "To hear hints, install espeak-ng."
    assert play("hint").heading == "Hint"


def test_hints_are_spoken_until_that_is_switched_off(play, tmp_path, monkeypatch):
    heard = tmp_path / "heard"
    program = [sys.executable, "-c", f"import sys; open({str(heard)!r}, 'w').write(sys.stdin.read())"]
    monkeypatch.setattr(speaking, "_programs", lambda _: [program])
    play("speak", "hint", "hint")
    play.session.speaker._speaking.wait()
    assert "So row 2 column 6 is 3." in heard.read_text()
    play("speak", "hint")
    assert play.session.speaker._speaking is None


@pytest.mark.parametrize("command", ["hint", "undo"])
def test_a_speech_program_that_fails_is_named_once(play, monkeypatch, command):
    monkeypatch.setattr(speaking, "_programs", lambda _: [[sys.executable, "-c", "raise SystemExit(1)"]])
    told = play("speak", "hint").text
    if process := play.session.speaker._speaking:
        process.wait()
    told += play(command).text + play("hint").text
    assert told.count(f"{sys.executable} failed") == 1 and not play.session.speaker.is_on


@pytest.mark.parametrize("language", Language)
def test_windows_is_asked_for_a_voice_of_the_language(language):
    assert f"-like '{language.value}*'" in _programs(language)[-1][-1]


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_chinese_is_spoken_without_english():
    (program,) = (each for each in _programs(Language.ZH) if each[0] == "espeak-ng")
    phonemes = subprocess.check_output([*program, "-q", "-x"], input="第三行填五", encoding="utf-8")
    assert phonemes.strip() and "(en)" not in phonemes
