"""Making puzzles to order: by level, rating, technique, symmetry or number of clues."""
