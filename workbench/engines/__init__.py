"""Exact solvers: they count solutions by search, and know nothing of human techniques."""
