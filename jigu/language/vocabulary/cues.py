"""The words that ask for something."""

WORDS: dict[str, str] = {}
