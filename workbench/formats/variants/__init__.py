"""Puzzles of other sizes and rules, in the forms of the programs and forums that they come from."""

import lazy_loader

# The stub lists the names. Each is imported on first use, so a file of plain lines does not pay for them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
