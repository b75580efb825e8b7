import gzip
import io
import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from workbench import __version__, rate_many, read
from workbench.batch import parquet_layout as parquet

A = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
B = "74.6..1.....13.....23.......7..4..62.6.7.38..41..6...7....12...2......3....38...5"
A_SOLVED = "479382651562719384381564927745238196213697548698145732124973865956821473837456219"
CELLS = [int(sign) for sign in A.replace(".", "0")]


def packed(columns, **options):
    pq.write_table(pa.table(columns), saved := io.BytesIO(), **options)
    return saved.getvalue()


def entries(content):
    return [(entry.line, str(entry.puzzle or entry.message)) for entry in read(content)]


@pytest.mark.parametrize(
    "columns",
    [
        pytest.param({"id": [7], "Quizzes": [A.replace(".", "0")], "other": [B]}, id="named"),
        pytest.param({"answer": [A_SOLVED], "grid": [A]}, id="unnamed"),
        pytest.param({"puzzle": pa.array([A]).dictionary_encode()}, id="categorical"),
        pytest.param({"puzzle": pa.array([A], pa.large_string())}, id="large string"),
        pytest.param({"puzzle": [A.encode()]}, id="text as bytes"),
        pytest.param({"puzzle": [bytes(CELLS)]}, id="cells as bytes"),
        pytest.param({"puzzle": [CELLS]}, id="list"),
        pytest.param({"puzzle": [[float(cell) or None for cell in CELLS]]}, id="floats with gaps"),
        pytest.param({"x": [[CELLS[at : at + 9] for at in range(0, 81, 9)]]}, id="list of rows"),
        pytest.param({"id": [1]} | {f"c{n}": [cell] for n, cell in enumerate(CELLS)}, id="a column a cell"),
    ],
)
def test_the_ways_to_store_a_puzzle(columns):
    assert entries(packed(columns)) == [(1, A)]


def test_every_row_of_every_group_is_an_entry():
    content = packed({"puzzle": [A, B, None, A[1:], "n/a", B, A]}, row_group_size=2)
    assert (
        entries(content)
        == entries(gzip.compress(content))
        == [
            (1, A),
            (2, B),
            (3, "column puzzle is empty"),
            (4, "80 cells instead of 81"),
            (5, "column puzzle holds 'n/a', which is not a puzzle"),
            (6, B),
            (7, A),
        ]
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (packed({"puzzle": [A]})[:-20], "damaged or cut short"),
        (packed({"a": [A], "b": [B]}), "columns a and b each hold puzzles"),
        (packed({"name": ["Ann"], "age": [3]}), "none of the columns holds puzzles: name, age"),
        (packed({"puzzle": pa.array([], pa.string())}), "no puzzle was found"),
        (packed({"puzzle": [4.3e78]}), "scientific"),
    ],
    ids=["cut", "two columns", "no column", "no rows", "number"],
)
def test_an_unusable_file_gives_the_cause(content, cause):
    ((_, message),) = entries(content)
    assert cause in message


def test_text_that_begins_like_parquet_is_text():
    assert entries(f"PAR1 league\n{A}\n".encode()) == [(2, A)]


def test_results_have_their_types_and_say_what_made_them(wb, tmp_path, data, monkeypatch):
    monkeypatch.setattr(parquet, "GROUP_ROWS", 10)
    monkeypatch.chdir(data)
    assert wb("rate", "formats", "--without", "fish", "-j2", "-o", tmp_path / "out.parquet").status == 1
    file = pq.ParquetFile(tmp_path / "out.parquet")
    types = {name: str(file.schema_arrow.field(name).type) for name in ("line", "puzzle", "er", "solved")}
    assert types == {"line": "int64", "puzzle": "string", "er": "double", "solved": "bool"}
    assert {file.metadata.row_group(n).num_rows for n in range(file.num_row_groups - 1)} == {10}
    about = json.loads(file.schema_arrow.metadata[b"sudoku-workbench"])
    assert (about["format"], about["version"], about["ladder"]) == (1, __version__, "classic")
    assert about["command"] == "wb rate formats --ladder classic --without fish --format parquet"
    assert "x-wing" not in about["techniques"]


def test_pandas_reads_what_the_library_gives(wb, tmp_path, data):
    wb("rate", data / "formats", "--keep-columns", "--human", "-o", tmp_path / "out.parquet")
    expected = rate_many(data / "formats", keep_columns=True, human=True)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "out.parquet"), expected)


def test_no_rows_still_have_their_columns(wb, tmp_path):
    assert wb("rate", A, "--min-er", "9", "-o", tmp_path / "out.parquet").status == 0
    table = pq.read_table(tmp_path / "out.parquet")
    assert (len(table), table["er"].type) == (0, pa.float64())


def test_parquet_goes_through_pipes(spawn):
    with spawn("rate", "-", "--format", "parquet", "--keep-columns") as process:
        process.stdin.buffer.write(packed({"id": [5, 6], "puzzle": [A, B]}))
        process.stdin.close()
        table = pq.read_table(io.BytesIO(process.stdout.buffer.read()))
    assert table.select(["id", "er"]).to_pydict() == {"id": [5, 6], "er": [2.6, 7.7]}


def test_the_first_version_stays_readable(data):
    assert [puzzle for _, puzzle in entries(data / "results" / "version-1.parquet")] == [A, B]
