"""Small turns of English, for messages that are not translated."""


def counted(count: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "entry", "entries"), counted(1200, "puzzle")
    ('1 entry', '1,200 puzzles')
    """
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
