"""The words that show that a clause asks for nothing."""

WORDS: dict[str, str] = {}
