"""Ladders by name, or from a TOML file.

version = 2
name = "wings for fish"
extends = "classic"
without = ["fish"]
techniques = ["xy-wing", "xyz-wing"]
before = "forcing-chain"
"""

import contextlib
import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from strategies import LADDERS, Ladder, Technique
from strategies.catalogue import BUILT_IN
from strategies.ladder import technique_named

from ..support.errors import WorkbenchError
from ..support.phrasing import split_commas
from .plugins import load_plugin
from .settings import settings_in

FORMAT_VERSION = 2
MOST_EXTENSIONS = 32
# Those of Simonis's "Sudoku as a Constraint Problem". Each is a file in schemes/.
SCHEMES = "fc fci bc bci hac hacs hacc hac3 hacsc hacs3 hacc3 hacsc3 fcv bcv hacv".split()
_KEYS = ("version", "name", "techniques", "extends", "without", "before")

TEACHING = sorted(LADDERS.values(), key=lambda ladder: ladder.name in ("se", "braids"))  # the plainest first

LadderLike = Ladder | str | os.PathLike[str]


def load_ladder(
    ladder: LadderLike, *, without: Iterable[str] = (), custom: Iterable[Technique] = ()
) -> Ladder:
    """Return a ladder by name or path, less some techniques or families.

    A file may list the ids of `custom` techniques beside the built-in ones.

    >>> load_ladder("classic", without=["uniqueness", "fish"]).ids[-2:]
    ('hidden-quad', 'forcing-chain')
    """
    try:
        if not isinstance(ladder, Ladder):
            ladder = _named(os.fspath(ladder), [*BUILT_IN.values(), *custom], [])
        return ladder.without(*split_commas(without))
    except ValueError as error:
        raise WorkbenchError(str(error)) from error


def load_side_by_side(
    ladders: LadderLike | Iterable[LadderLike], custom: Sequence[Technique] = ()
) -> list[Ladder]:
    """Return ladders to compare, each with a name of its own. `simonis` stands for all of his schemes.

    >>> [ladder.name for ladder in load_side_by_side("classic,simonis")][:4]
    ['classic', 'fc', 'fci', 'bc']
    """
    asked: list[LadderLike] = []
    for each in [ladders] if isinstance(ladders, Ladder | str | os.PathLike) else ladders:
        for item in split_commas(each) if isinstance(each, str) else [each]:
            asked += SCHEMES if item == "simonis" and not os.path.isfile("simonis") else [item]
    loaded: dict[str, Ladder] = {}
    for each in asked:
        ladder = load_ladder(each, custom=custom)
        if loaded.setdefault(ladder.name, ladder) != ladder:
            raise WorkbenchError(f"two different ladders are called {ladder.name!r}; give one another name")
    return list(loaded.values())


def _named(name: str, known: list[Technique], read: list[Path]) -> Ladder:
    """`read` collects the files, each of which extends the next. A name is looked for beside the last."""
    if name in LADDERS:
        return LADDERS[name]
    path = read[-1].parent / name if read else Path(name)
    if name.lower() in SCHEMES and not path.is_file():
        path = Path(__file__).with_name("schemes") / f"{name.lower()}.toml"
    if not path.exists():
        raise ValueError(
            f"no ladder {str(path)!r}: use {', '.join(LADDERS)}, a scheme such as hac, or a TOML file"
        )
    if any(map(path.samefile, read)):
        raise ValueError(f"it extends {path}, which leads back here")
    if len(read) == MOST_EXTENSIONS:
        raise ValueError(f"more than {MOST_EXTENSIONS} files extend each other")
    read.append(path)
    try:
        return _from_settings(settings_in(path, "ladder", FORMAT_VERSION), path.stem, known, read)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def _from_settings(
    settings: dict[str, object], stem: str, known: list[Technique], read: list[Path]
) -> Ladder:
    if unknown := settings.keys() - _KEYS:
        raise ValueError(f"unknown key {min(unknown)!r}; a ladder has {', '.join(_KEYS)}")
    name, parent, before = str(settings.get("name", stem)), settings.get("extends"), settings.get("before")
    if parent is None:
        if misplaced := settings.keys() & {"without", "before"}:
            raise ValueError(f"{min(misplaced)} goes with extends, which names the ladder to change")
        ids = _ids(settings.get("techniques"), "techniques")
        return Ladder(name, [technique_named(id_, known) for id_ in ids])
    if not isinstance(parent, str):
        raise ValueError('it can extend one ladder, such as extends = "classic"')
    base, dropped = _named(parent, known, read), _ids(settings.get("without", []), "without")
    added = [technique_named(id_, known) for id_ in _ids(settings.get("techniques", []), "techniques")]
    if before is not None and before not in base.ids:
        raise ValueError(f"{base.name} has no technique {before!r} to put these before")
    place = base.ids.index(before) if before else len(base.ids)
    ahead = [each for each in base.techniques[:place] if each not in added]
    techniques = [*ahead, *added, *(each for each in base.techniques[place:] if each not in added)]
    rest = Ladder(name, techniques, extras=base.extras).without(*dropped)
    return Ladder(name, [t for t in techniques if t in added or t in rest.techniques], extras=rest.extras)


def _ids(value: object, key: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(id_, str) for id_ in value):
        raise ValueError(f'it needs a list of ids, such as {key} = ["naked-single", "pointing"]')
    return value


@dataclass(frozen=True)
class LadderChoice:
    """This is a ladder as a command line gives it. Loading it runs the plug-ins."""

    name: str | None = None  # by default `classic`
    without: Sequence[str] = ()
    plugins: Sequence[Path] = ()

    @classmethod
    def of(cls, ladder: "LadderLike | LadderChoice") -> "LadderChoice":
        if isinstance(ladder, LadderChoice):
            return ladder
        return cls(ladder.name if isinstance(ladder, Ladder) else os.fspath(ladder))

    @property
    def options(self) -> dict[str, object]:
        """These are in one spelling, for a record of how results were made."""
        return {"--ladder": self.name, "--without": ",".join(sorted(self.without)) or None}

    @property
    def files(self) -> list[Path]:
        """Return the files that make it, with those that it extends."""
        read: list[Path] = []
        with contextlib.suppress(ValueError):  # loading it says what is wrong
            _named(self.name or "classic", list(BUILT_IN.values()), read)
        return [*read, *self.plugins]

    def custom(self) -> list[Technique]:
        techniques: dict[str, Technique] = {}
        for path in dict.fromkeys(self.plugins):
            for technique in load_plugin(path):
                if techniques.setdefault(technique.id, technique) is not technique:
                    raise WorkbenchError(f"{path}: there is a technique {technique.id} already")
        return list(techniques.values())

    def load(self, asked_for: str | None = None, beside: Iterable[Ladder] = ()) -> Ladder:
        """A plug-in's technique that is asked for by its id needs no place in a file: it comes last."""
        custom = self.custom()
        ladder = load_ladder(self.name or "classic", custom=custom)
        if extra := [each for each in custom if each.id == asked_for and asked_for not in ladder.ids]:
            ladder = Ladder(ladder.name, [*ladder.techniques, *extra], extras=ladder.extras)
        if custom and all(set(custom).isdisjoint(each.techniques) for each in (ladder, *beside)):
            ids = ", ".join(technique.id for technique in custom)
            raise WorkbenchError(f"the ladder {ladder.name} lists none of {ids}; use a TOML file that does")
        return load_ladder(ladder, without=self.without)


def ladder_with(technique: str, ladder: Ladder = LADDERS["classic"]) -> Ladder:
    """The classic ladder gives way to the first built-in one that has a technique which it lacks."""
    find_technique(technique, ladder.offered.values())
    if technique in ladder.ids or ladder != LADDERS["classic"]:
        return ladder
    return next((each for each in TEACHING if technique in each.ids), ladder)


def find_technique(id_: str, known: Collection[Technique]) -> Technique:
    try:
        return technique_named(id_, known)
    except ValueError as error:
        raise WorkbenchError(str(error)) from error
