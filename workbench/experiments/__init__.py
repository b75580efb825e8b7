"""Experiments: open models, data sets, and marking predictions. docs/experiments.md has recipes."""
