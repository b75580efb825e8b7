"""The rarer patterns, one a file. Only the `exotic` ladder compiles them.

None is on Sudoku Explainer's scale. Each file says how it uses the evidence fields of a `Step`.
"""
