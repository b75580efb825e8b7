"""The process of one browser tab: each question goes to the view that knows the answer."""

import functools
import gc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from strategies import TechniqueError

from ..errors import WorkbenchError
from ..game.refusals import RefusalError
from ..game.saves import Saves
from ..game.supply import Supply
from ..game.words import Words
from ..ladders import LadderChoice
from ..language import Language, Notation, Wording
from .jobs import Answer, Job, Jobs
from .play import Play
from .practice import Practice
from .sheets import sheets_in
from .study import Study


@dataclass(frozen=True)
class Settings:
    """From the command line. No question can change them."""

    ladder: LadderChoice
    lang: Language  # unless the page asks for the other
    notation: Notation
    time_limit: float


@dataclass(frozen=True)
class Question:
    name: str  # `read`, `wait`, `stop`, or a view and one of its public methods, as in `play.enter`
    lang: Language
    arguments: dict[str, Any]


class Tab:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._ladder, self._jobs = settings, settings.ladder.load(), Jobs(settings.time_limit)
        self._plays: dict[Language, Play] = {}
        gc.freeze()  # or a move now and then waits for a sweep through all that was imported

    def answer(self, question: Question) -> Answer:
        wording = Wording(question.lang, self._settings.notation)
        with self._jobs.busy:
            try:
                return self._jobs.answer(self._begin(question, wording))
            except TimeoutError:
                return {"error": wording.say("web.timed-out", seconds=f"{self._settings.time_limit:g}")}
            except (RefusalError, WorkbenchError, TechniqueError) as error:
                return {"error": Words(wording).error(error)}
            except Exception as error:
                return {
                    "error": wording.say("web.unexpected", cause=f"{type(error).__name__}: {error}"[:300])
                }

    def _begin(self, question: Question, wording: Wording) -> Answer | Job:
        """Play has a game to keep in order, so it chooses what may run in the background. All else does."""
        arguments, time_limit = question.arguments, self._settings.time_limit
        match question.name.split("."):
            case ["wait"]:
                return self._jobs.wait(**arguments) or {"error": wording.say("web.stopped")}
            case ["stop"]:
                return self._jobs.stop(**arguments)
            case ["read"]:
                return Job.of(lambda: sheets_in(bytes(arguments["content"])))
            case ["play", name]:
                if wording.lang not in self._plays:
                    self._plays = {wording.lang: Play(self._ladder, Words(wording), Saves(), self._supply)}
                return _method(self._plays[wording.lang], name, arguments)()
            case ["practice", name]:
                return Job.of(_method(Practice(self._ladder, wording), name, arguments))
            case ["study", name]:
                return Job.of(_method(Study(self._ladder, wording, time_limit), name, arguments))
        raise WorkbenchError(f"there is no question {question.name!r}")

    @functools.cached_property
    def _supply(self) -> Supply:
        """It warms up only now, or on a first run the spare process would compile it all as well."""
        return Supply(self._ladder, Saves()).__enter__()


def _method(view: object, name: str, arguments: dict[str, Any]) -> Callable[[], Answer]:
    if name.startswith("_") or name not in vars(type(view)):
        raise WorkbenchError(f"there is no question {name!r}")
    return functools.partial(getattr(view, name), **arguments)
