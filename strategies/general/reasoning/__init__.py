"""The techniques for any rules. None rests on uniqueness, so a puzzle that they solve has one solution.

`demands` says what the constraints ask of their cells. The kernel is `board`, `patterns`, `descent`,
`fillings`, `clues` and `climb`, and Python calls it through `reasoner`. `wings` and `trials` are plain
Python. `premises` says what a step rests on, and `pruning` drops the steps that nothing rests on.
"""
