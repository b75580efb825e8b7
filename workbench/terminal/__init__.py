"""The game in a terminal: on its screen or as typed lines, with speech and the clipboard."""
