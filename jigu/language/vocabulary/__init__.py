"""The words that phrasings name as `<NAME>`, in normalised spelling and the notation of `phrasing.py`.

To teach Jigu another way of saying something, add it to its entry.
"""

from jigu.language.vocabulary import cities, cues, marks, moods, planning, things

VOCABULARY: dict[str, str] = (
    marks.WORDS | things.WORDS | cues.WORDS | moods.WORDS | planning.WORDS | cities.WORDS
)
