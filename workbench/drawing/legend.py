"""The key to the marks that a picture uses."""

from collections.abc import Sequence

from strategies import TECHNIQUES
from strategies.proofs.marks import Marks

from ..diagram.mark_styles import ON_SCREEN
from ..diagram.marks import KEY_WIDTH, key_to
from ..language import Wording
from .svg import Figure, draw_shapes, flow, text
from .wrapping import width_of

_INDENT = KEY_WIDTH + 8  # of the words


def draw_legend(shown: Sequence[Marks], topic: str, wording: Wording, width: float) -> Figure:
    entries = []
    for name, shapes in {
        each.name: each.shapes for marks in shown for each in key_to(marks, ON_SCREEN)
    }.items():
        words, sample = words_for_mark(name, topic, wording), draw_shapes(shapes, KEY_WIDTH / 2 + 13j, 1)
        entries.append(
            Figure(_INDENT + width_of(words, 13), 26, sample + text(words, _INDENT + 18j, font_size=13))
        )
    return flow(entries, width, gap=16, row_gap=2)


def words_for_mark(name: str, topic: str, wording: Wording) -> str:
    """The topic is a technique's id, or `links`. It or its family may have its own word for a mark."""
    family = TECHNIQUES[topic].family if topic in TECHNIQUES else topic
    keys = (f"legend.{topic}.{name}", f"legend.{family}.{name}", f"legend.{name}")
    return wording.say(next(filter(wording.has, keys)))
