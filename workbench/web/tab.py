"""The process of one browser tab: each question goes to the view that knows the answer."""

import functools
import gc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from strategies import TechniqueError

from ..batch.kit import Kit
from ..formats.ladders import LadderChoice
from ..game.refusals import RefusalError
from ..game.replies import in_background
from ..game.saves import Saves
from ..game.supply import Supply
from ..game.words import Words
from ..language import Language, Notation, Wording
from ..support.errors import WorkbenchError
from .answers import Answer, SlowAnswer, SlowAnswers
from .editor import Editor
from .play import Play
from .practice import Practice
from .searches import Searches
from .shelves import shelf_of
from .study import Study

SEARCH_PATIENCE_SECONDS = 0.04  # a search that a change has outdated holds up the next one so long


@dataclass(frozen=True)
class Settings:
    """This is what the command line has set. No question can change it."""

    ladder: LadderChoice
    lang: Language | None  # unless the page asks for the other
    notation: Notation
    time_limit: float
    ignores_unread: bool = False  # in what is pasted or dropped, too


@dataclass(frozen=True)
class Question:
    name: str  # `read`, `wait`, `stop`, or a view and one of its public methods, as in `play.enter`
    lang: Language
    arguments: dict[str, Any]


class Tab:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._ladder = settings, settings.ladder.load()
        self._slow = SlowAnswers(settings.time_limit)
        self._kits: list[Kit] = []
        gc.freeze()  # or a move now and then waits for a sweep through all that was imported

    def answer(self, question: Question) -> Answer:
        wording = Wording(question.lang, self._settings.notation, letters=True)
        with self._slow.busy:
            try:
                return self._slow.answer(self._begin(question, wording))
            except TimeoutError:
                return {"error": wording.say("web.timed-out", seconds=f"{self._settings.time_limit:g}")}
            except (RefusalError, WorkbenchError, TechniqueError) as error:
                return {"error": Words(wording).error(error)}
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                return {"error": wording.say("web.unexpected", cause=cause[:300])}

    def _begin(self, question: Question, wording: Wording) -> Answer | SlowAnswer:
        """Play and the editor have files to keep in order. All else runs in the background."""
        arguments, time_limit = question.arguments, self._settings.time_limit
        match question.name.split("."):
            case ["wait"]:
                return self._slow.wait(**arguments) or {"error": wording.say("web.stopped")}
            case ["stop"]:
                return self._slow.stop(**arguments)
            case ["read"]:
                content, ignores = bytes(arguments["content"]), self._settings.ignores_unread
                return SlowAnswer.of(lambda: shelf_of(content, wording, ignore_unread=ignores))
            case ["play", name]:
                self._play.words = Words(wording)
                return _method(self._play, name, arguments)()
            case ["practice", name]:
                return SlowAnswer.of(_method(Practice(self._ladder, wording), name, arguments))
            case ["study", name]:
                return SlowAnswer.of(_method(Study(self._ladder, wording, time_limit), name, arguments))
            case ["editor", name]:
                return _method(Editor(wording), name, arguments)()
            case ["search", name]:
                return self._search(name, arguments, wording)
        raise WorkbenchError(f"there is no question {question.name!r}")

    def _search(self, name: str, arguments: dict[str, Any], wording: Wording) -> SlowAnswer:
        """A kit takes long to set up, so one whose search has run to its end serves the next."""
        kit = self._kits.pop() if self._kits else Kit()
        searches = Searches(kit, wording, self._settings.time_limit)
        future = in_background(_method(searches, name, arguments))

        def finish() -> Answer:
            if not kit.is_cancelled:
                self._kits.append(kit)
            return future.result()

        return SlowAnswer(future, finish, kit.cancel, SEARCH_PATIENCE_SECONDS)

    @functools.cached_property
    def _play(self) -> Play:
        """The supply of games warms up only now, or on a first run the spare process would compile too."""
        return Play(Words(Wording()), Supply(self._ladder, Saves()).__enter__())


def _method(view: object, name: str, arguments: dict[str, Any]) -> Callable[[], Answer]:
    if name.startswith("_") or name not in vars(type(view)):
        raise WorkbenchError(f"there is no question {name!r}")
    return functools.partial(getattr(view, name), **arguments)
