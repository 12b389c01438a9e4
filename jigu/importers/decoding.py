"""Bytes to text. What a page says of its own charset is often wrong, so the bytes decide."""

import codecs
import re

from jigu.errors import JiguError
from jigu.importers import limits, wording

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Text copied from a chat with a model comes between Markdown fences.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))


def decode(content: bytes) -> str:
    """With `\\n` for every line end."""
    limits.check(len(content), limits.MAX_FILE_BYTES, wording.FILE_SIZE)
    for encoding in _candidates(content):
        try:
            text = content.decode(encoding).rstrip("\0")
        except UnicodeDecodeError as error:
            # Sound up to a last half character: the file was cut, and is in no other encoding.
            if encoding.startswith("utf") and error.reason == "unexpected end of data":
                raise JiguError(wording.BROKEN.format(kind="UTF-8")) from None
            continue
        if "\0" not in text:
            limits.check(len(text), limits.MAX_TEXT_CHARS, wording.TEXT_SIZE)
            return _FENCE.sub("", text.translate(_INVISIBLE).replace("\r\n", "\n").replace("\r", "\n"))
    raise JiguError(wording.UNKNOWN_KIND)


def _candidates(content: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return [encoding]
    if b"\0" in content.rstrip(b"\0"):
        return ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    return ["utf-8", "gb18030"]
