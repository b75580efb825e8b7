import io

import numpy as np
import pandas as pd
import pytest

from workbench import WorkbenchError, read, solve, solve_many, to_array

A = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
B = A[::-1]
DIGITS = np.array([list(map(int, grid.replace(".", "0"))) for grid in (A, B)])
SMALL = [1, 2, 3, 4] + [0] * 12


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def npz(**arrays):
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


def found(source):
    return [str(entry.puzzle or entry.message) for entry in read(source)]


@pytest.mark.parametrize(
    ("array", "expected"),
    [
        (DIGITS, [A, B]),
        (DIGITS.reshape(2, 9, 9).astype(np.float32), [A, B]),
        (np.asfortranarray(DIGITS.astype(">i2")), [A, B]),
        (DIGITS[0], [A]),
        (DIGITS[0].reshape(9, 9), [A]),
        (DIGITS[[0] * 81], [A] * 81),
        (np.array([A, B]), [A, B]),
        (np.array([SMALL] * 16), ["1234" + "." * 12] * 16),
        (np.eye(16, dtype=int) * np.arange(1, 17), [("." * 16).join("123456789ABCDEFG")]),
    ],
)
def test_arrays_of_puzzles(array, expected):
    assert found(array) == found(npy(array)) == found(npz(data=array)) == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (npy(np.array([A, None])), "pickled objects"),
        (npy(np.zeros((3, 80))), "(3, 80)"),
        (npy(DIGITS[:1] - 1), "-1 in cell 1"),
        (npy(DIGITS[:1] / 2), "4.5 in cell 3"),
        (npy(DIGITS)[:-9], "cut short"),
        (npz(puzzle=DIGITS)[:-30], "damaged"),
        (npz(one=DIGITS, other=DIGITS), "name the one to read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    (message,) = found(data)
    assert cause in message


def test_a_data_frame_keeps_its_index_and_its_columns():
    table = pd.DataFrame(
        {"id": [7, 8, 9], "puzzle": [A, None, DIGITS[1]], "note": ["a", None, "c"]}, index=[5, 3, 1]
    )
    frame = solve_many(table, keep_columns=True)
    assert frame["puzzle"].dropna().to_dict() == {5: A, 1: B}
    assert (frame["id"].tolist(), frame["note"].isna().tolist()) == ([7, 8, 9], [False, True, False])
    assert solve(DIGITS[0].reshape(9, 9)) == solve(A)


def test_the_other_arrays_are_columns():
    frame = solve_many(npz(id=[7, 8], puzzle=DIGITS, note=["a", "b"], scale=3), keep_columns=True)
    assert frame[["id", "note"]].values.tolist() == [[7, "a"], [8, "b"]]


@pytest.mark.parametrize("name", ["out.npy", "out.npz"])
def test_arrays_are_written(wb, tmp_path, name):
    assert wb("convert", A, B, "-o", tmp_path / name).status == 0
    assert to_array(tmp_path / name).tolist() == DIGITS.tolist()
    with pytest.raises(WorkbenchError, match="no place for its rules"):
        to_array(A, variant="diagonal")
