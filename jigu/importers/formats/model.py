"""A model's reading of a picture or a table. It is one more file, and is trusted no further."""

import json

from jigu.errors import JiguError
from jigu.importers import wording
from jigu.importers.draft import Draft
from jigu.importers.formats.records import read_records


def read_answer(answer: str, draft: Draft) -> None:
    try:
        # Models wrap their JSON in fences and remarks.
        data, _ = json.JSONDecoder().raw_decode(answer, answer.index("{"))
    except (ValueError, RecursionError):
        raise JiguError(wording.MODEL_FAILED) from None
    draft.assume(wording.READ_BY_MODEL)
    read_records(data, draft)
    unread = data.get("unread")
    for text in unread if isinstance(unread, list) else ():
        draft.skip(wording.BY_MODEL, str(text), wording.MODEL_UNSURE)
