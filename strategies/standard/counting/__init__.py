"""Counting solutions by search, with no knowledge of human techniques."""
