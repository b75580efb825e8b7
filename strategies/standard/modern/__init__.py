"""The named techniques of today's players, one family a file. Only the `modern` ladder compiles them.

None is on Sudoku Explainer's scale. Each file says how it uses the evidence fields of a `Step`.
"""
