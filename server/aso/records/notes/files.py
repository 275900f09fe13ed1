"""What is kept of an attached file. Its content decides what it is, and never its name."""

import re
from dataclasses import dataclass

from aso.foundation.core.images import clean_jpeg
from aso.foundation.core.problems import Problem, invalid

MAX_BYTES = 10_000_000
# An A4 page at 300 dpi.
_LONGEST_SIDE = 3508
_LONGEST_NAME = 120
_ENDING = re.compile(r"\.(pdf|jpe?g|png|webp)$", re.IGNORECASE)


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes


def attachment_of(name: str, upload: bytes) -> Attachment:
    """A PDF stays byte for byte, since it may be signed. Of an image only the pixels stay."""
    if upload.startswith(b"%PDF-"):
        return Attachment(f"{_stem_of(name)}.pdf", upload)
    try:
        return Attachment(f"{_stem_of(name)}.jpg", clean_jpeg(upload, _LONGEST_SIDE))
    except Problem as problem:
        raise invalid("file", "notPdfOrImage") from problem


def _stem_of(name: str) -> str:
    """Without folders, and without what some file system refuses."""
    last_part = re.split(r"[/\\]", name)[-1]
    letters = [each for each in last_part if each.isprintable() and each not in '<>:"|?*']
    return _ENDING.sub("", "".join(letters))[:_LONGEST_NAME].strip(" .") or "_"
