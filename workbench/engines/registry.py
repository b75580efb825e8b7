"""The engines by name. Each is imported when it is first asked for."""

import pkgutil

from ..errors import WorkbenchError
from .child import InChild
from .engine import Engine

DEFAULT_ENGINE = "backtracking"
ENGINES = {
    "backtracking": f"{__package__}.backtracking:Backtracking",
    "cpsat": f"{__package__}.cpsat:CpSat",
    "constraint": f"{__package__}.csp:PythonConstraint",
    "textbook": f"{__package__}.textbook:Textbook",
}


def engine_named(name: str) -> type[Engine]:
    if name not in ENGINES:
        raise WorkbenchError(f"there is no engine {name!r}; choose from {', '.join(ENGINES)}")
    kind: type[Engine] = pkgutil.resolve_name(ENGINES[name])
    return kind


def start_engine(name: str, *, among_threads: bool = False) -> Engine:
    kind = engine_named(name)
    return InChild(kind) if among_threads and kind.holds_gil else kind()
