"""The compiled 9x9. Nine is in the representation of everything here, so it refuses other rules."""
