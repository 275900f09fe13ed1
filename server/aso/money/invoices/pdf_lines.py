"""The rows of an invoice's lines, drawn straight on the page.

ReportLab's tables and paragraphs take 2 ms for a row, and a city's invoice has thousands.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from reportlab.lib.colors import Color
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from aso.money.invoices.typesetting import BOLD, INK, LEADING, MUTED, REGULAR, RULE, SMALL

_PADDING = 3
_ABOVE_HEADING = 8
# Any but the no-break space.
_SPACES = re.compile(r"[^\S\xa0]+")


@dataclass(frozen=True)
class _Style:
    font: str
    size: float
    color: Color


_HEADING = _Style(BOLD, 9.5, INK)
_BODY = _Style(REGULAR, 9, INK)
_NOTE = _Style(REGULAR, SMALL, MUTED)


@dataclass(frozen=True)
class _Run:
    """One line of text. Its baseline is `depth` below the top of its row."""

    words: str
    style: _Style
    left: float
    depth: float


class Row:
    """A line, under the heading of its place if it is the first there. No page break parts them."""

    def __init__(
        self,
        widths: Sequence[float],
        *,
        heading: str | None,
        name: str,
        notes: Sequence[str],
        figures: Sequence[str],
    ) -> None:
        self.runs: list[_Run] = []
        top: float = _PADDING
        if heading:
            top += self._set(heading, _HEADING, _ABOVE_HEADING, sum(widths))
        bottom = self._set(name, _BODY, top, widths[0])
        for note in notes:
            bottom = self._set(note, _NOTE, bottom, widths[0])
        right = widths[0]
        for figure, width in zip(figures, widths[1:], strict=True):
            right += width
            bottom = max(bottom, self._set(figure, _BODY, top, width, right))
        self.height = bottom + _PADDING

    def _set(
        self, words: str, style: _Style, top: float, width: float, right: float | None = None
    ) -> float:
        """Gives where the text ends. It is flush left, unless it has a `right` edge."""
        for line in _wrapped(words, style.font, style.size, width):
            left = 0 if right is None else right - _width_of(line, style.font, style.size)
            self.runs.append(_Run(line, style, left, top + style.size))
            top += LEADING * style.size
        return top


class Rows(Flowable):  # type: ignore[misc]
    def __init__(self, rows: Sequence[Row], width: float) -> None:
        super().__init__()
        self._rows = rows
        self.width = width
        self.height = sum(row.height for row in rows)
        self.hAlign = "CENTER"

    def split(self, _width: float, room: float) -> list["Rows"]:
        count = 0
        for row in self._rows:
            room -= row.height
            if room < 0:
                break
            count += 1
        if count == 0:
            return []
        return [Rows(self._rows[:count], self.width), Rows(self._rows[count:], self.width)]

    def draw(self) -> None:
        canvas: Canvas = self.canv
        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.4)
        text = canvas.beginText()
        style = None
        top = self.height
        for row in self._rows:
            for run in row.runs:
                if run.style is not style:
                    style = run.style
                    text.setFont(style.font, style.size)
                    text.setFillColor(style.color)
                text.setTextOrigin(run.left, top - run.depth)
                text.textLine(run.words)
            top -= row.height
            canvas.line(0, top, self.width, top)
        canvas.drawText(text)


@lru_cache(2000)
def _wrapped(words: str, font: str, size: float, width: float) -> Sequence[str]:
    """It breaks at spaces, and inside a word only if that is wider than the column."""
    lines = []
    line = ""
    for word in _SPACES.split(words):
        longer = f"{line} {word}".strip(" ")
        if _width_of(longer, font, size) <= width:
            line = longer
            continue
        lines.append(line)
        line = ""
        for letter in word:
            if _width_of(line + letter, font, size) > width:
                lines.append(line)
                line = ""
            line += letter
    return [each for each in (*lines, line) if each]


@lru_cache(2000)
def _width_of(words: str, font: str, size: float) -> float:
    return float(stringWidth(words, font, size))
