"""Books of puzzles as PDF, and a file for each grid of a column. docs/books.md is the manual."""
