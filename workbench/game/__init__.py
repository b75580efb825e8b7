"""The game's model. docs/playing.md is the manual.

A `Game` is givens and a list of events. Keys, clicks, typed lines and speech all become a `Command`,
which the `Session` answers with a `Reply` and a `Scene`. The game's faces only show those.
"""
