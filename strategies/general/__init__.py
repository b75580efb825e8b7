"""The logic for any rules. It reads their relations at run time, so nothing is compiled for a puzzle."""
