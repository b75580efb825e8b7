"""Recognising spoken English commands, offline. What is heard becomes a typed line."""

import functools
import re
import threading
from typing import Any

import numpy as np

from ..game.refusals import RefusalError

SAMPLE_RATE = 16_000
LONGEST_SECONDS = 8
PEAK, NOISE_FLOOR = 16_000, 60  # in 16-bit samples
WORD_ODDS = 0.01  # what each further word or sound costs; the lower, the sooner speech counts as a command

_NUMBERS = "one two three four five six seven eight nine".split()
_PHRASES = {
    **{word: word for word in ("hint", "undo", "redo", "check")},
    "give me a hint": "hint",
    "check the board": "check",
    "apply hint": "apply",
    "redo all": "redo all",
    "roll back": "rollback",
    "restart game": "restart",
    "trial failed": "fail",
    "withdraw trial": "withdraw",
    "show candidates": "candidates on",
    "hide candidates": "candidates off",
}
_PHONES = (
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH"
).split()

# With commands alone, the recogniser hears one in any sentence. So a run of any sounds at all
# competes with them, and wins unless a command fits nearly as well.
_GRAMMAR = f"""
#JSGF V1.0;
grammar commands;
public <utterance> = <command> | <sound>+;
<command> = {" | ".join(_PHRASES)} | erase <cell> | [strike | restore | try] <cell> [is] <number>;
<cell> = row <number> column <number>;
<number> = {" | ".join(_NUMBERS)};
<sound> = {" | ".join(f"_{phone.lower()}" for phone in _PHONES)};
"""

_decoding = threading.Lock()


def listen() -> str | None:
    """Return the command that the player says next, if any. Raises `RefusalError` for what is missing."""
    _decoder()
    return recognise(_record())


def recognise(audio: bytes) -> str | None:
    """Return the command in 16-bit mono sound at `SAMPLE_RATE`, as a typed line."""
    if not any(audio):
        return None
    with _decoding:
        decoder = _decoder()
        decoder.reinit_feat()
        decoder.start_utt()
        decoder.process_raw(_conditioned(audio), full_utt=True)
        decoder.end_utt()
        heard = decoder.hyp()
    return typed_form(heard.hypstr) if heard else None


def typed_form(speech: str) -> str | None:
    """Return the line that some words stand for.

    >>> typed_form("strike row eight column five three"), typed_form("roll back"), typed_form("row eight")
    ('strike r8c5=3', 'rollback', None)
    """
    spelt = " ".join(str(_NUMBERS.index(word) + 1) if word in _NUMBERS else word for word in speech.split())
    if erased := re.fullmatch(r"erase row (\d) column (\d)", spelt):
        return erased.expand(r"erase r\1c\2")
    if move := re.fullmatch(r"(\w+ )?row (\d) column (\d) (?:is )?(\d)", spelt):
        return move.expand(r"\1r\2c\3=\4")
    return _PHRASES.get(speech)


def _conditioned(audio: bytes) -> bytes:
    """The model learnt from real rooms, and mishears the dead silence of noise gates and synthesizers."""
    samples = np.frombuffer(audio, np.int16).astype(float)
    noise = np.random.default_rng(0).normal(0, NOISE_FLOOR, len(samples))
    return bytes((samples * PEAK / np.abs(samples).max() + noise).astype(np.int16))


@functools.cache
def _decoder() -> Any:
    try:
        from pocketsphinx import Decoder
    except ImportError:
        raise RefusalError("no-voice") from None
    decoder = Decoder(lm=None, samprate=SAMPLE_RATE, loglevel="FATAL", bestpath=False, wip=WORD_ODDS)
    for phone in _PHONES:
        decoder.add_word(f"_{phone.lower()}", phone, update=False)
    decoder.add_jsgf_string("commands", _GRAMMAR.strip())
    decoder.activate_search("commands")
    return decoder


def _record() -> bytes:
    """Record up to the first pause after speech, since a terminal cannot tell when a key is let go."""
    from pocketsphinx import Endpointer

    try:
        import sounddevice
    except ImportError:
        raise RefusalError("no-voice") from None
    except OSError:
        raise RefusalError("no-portaudio") from None
    pauses, audio, has_spoken = Endpointer(window=0.3, sample_rate=SAMPLE_RATE), b"", False
    quiet_bytes = 0
    try:
        with sounddevice.RawInputStream(samplerate=SAMPLE_RATE, channels=1, dtype="int16") as microphone:
            while len(audio) < 2 * SAMPLE_RATE * LONGEST_SECONDS and quiet_bytes < SAMPLE_RATE:
                frame = bytes(microphone.read(pauses.frame_bytes // 2)[0])
                audio += frame
                pauses.process(frame)
                has_spoken |= pauses.in_speech
                quiet_bytes = quiet_bytes + len(frame) if has_spoken and not pauses.in_speech else 0
    except (sounddevice.PortAudioError, ValueError):
        raise RefusalError("no-microphone") from None
    return audio
