"""Rating the canonical form, so that a result never depends on a puzzle's disguise."""

from dataclasses import replace

import numpy as np

from strategies.sieve import Sieve

from ..batch.table import PLACE, Grids, Table
from ..batch.verdicts import origin_columns
from ..equivalence.forms import Canonicaliser
from ..formats import Batch
from ..puzzle import Puzzle
from .rater import Rater
from .request import RatingRequest

ROWS_AT_ONCE = 512  # the rater may stop early, and then the other forms were found in vain


class CanonicalRater:
    """Its tables also have `canonical`. That is empty, and the puzzle rated as it is, if it has no form."""

    def __init__(self, request: RatingRequest) -> None:
        self._rater, self._canonicaliser, self._sieve = Rater(request), Canonicaliser(), Sieve()
        self._time_limit = request.time_limit

    def work(self, batch: Batch) -> tuple[Table, int]:
        batch = batch.part(0, ROWS_AT_ONCE)
        forms = self._canonicaliser.work(batch)[0]["canonical"].codes
        batch = batch.part(0, len(forms))
        counts = self._sieve.sift(batch.givens, batch.positions, self._time_limit).results["solutions"]
        batch, forms = batch.part(0, len(counts)), forms[: len(counts)]
        # What is wrong with a bad puzzle must be told in its own cells.
        givens = np.where((counts == 1) & (forms != b""), forms, np.frombuffer(batch.givens, "S81"))
        unusual = {
            row: Puzzle(givens[row].decode()) if forms[row] else value for row, value in batch.unusual.items()
        }
        table, done = self._rater.work(replace(batch, givens=bytearray(givens.tobytes()), unusual=unusual))
        rows = table[PLACE].codes - 1 - batch.first
        puzzles = origin_columns(batch)["puzzle"].codes
        columns = {"puzzle": Grids(puzzles[rows]), "canonical": Grids(forms[rows])}
        return replace(table, columns=table.columns | columns), done

    def abort(self) -> None:
        self._sieve.abort()
        self._rater.abort()
