"""Reports on collections of puzzles: tables, and a page with charts. docs/reports.md describes them."""

from .making import Report, report

__all__ = ["Report", "report"]
