"""The fonts, colours and building blocks of an invoice's PDF."""

from importlib.resources import files
from typing import Any
from xml.sax.saxutils import escape

from reportlab import rl_config
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.enums import TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph, Table

BRAND = HexColor("#12704e")
INK = HexColor("#15201b")
MUTED = HexColor("#55635c")
RULE = HexColor("#dde3df")
TINT = HexColor("#f1f6f3")

REGULAR = "Regular"
BOLD = "Bold"
SMALL = 7.5
# From one line to the next, in font sizes.
LEADING = 1.35

# Spelling the compressed pages out in ASCII is slow, and makes them a quarter larger.
rl_config.useA85 = False

for _weight in (REGULAR, BOLD):
    _file = files("font_roboto") / "files" / f"Roboto-{_weight}.ttf"
    pdfmetrics.registerFont(TTFont(_weight, str(_file)))


def text(
    words: str, *, size: float = 9, font: str = REGULAR, color: Color = INK, align: int = TA_LEFT
) -> Paragraph:
    style = ParagraphStyle(
        "", fontName=font, fontSize=size, leading=LEADING * size, textColor=color, alignment=align
    )
    return Paragraph(escape(words), style)


def label(words: str, *, align: int = TA_LEFT) -> Paragraph:
    return text(words, size=SMALL, color=MUTED, align=align)


def table(rows: list[list[Any]], widths: list[float], **style: Any) -> Table:
    """Each keyword is one of ReportLab's table commands, for all cells: `toppadding=8`."""
    usual = {"valign": "TOP", "leftpadding": 0, "rightpadding": 0, "font": REGULAR}
    commands = []
    for name, value in (usual | style).items():
        arguments = value if isinstance(value, tuple) else (value,)
        commands.append((name.upper(), (0, 0), (-1, -1), *arguments))
    return Table(rows, widths, style=commands)
