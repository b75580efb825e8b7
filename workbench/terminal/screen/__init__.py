"""The game on a terminal's screen, with Textual."""
