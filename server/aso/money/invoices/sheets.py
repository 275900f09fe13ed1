"""What invoices share with the other papers about money: the A4 page, the parties, the sums."""

import io
from collections.abc import Sequence

from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Table

from aso.foundation.core.phrases import Language, Phrase
from aso.money.invoices import phrases as words
from aso.money.invoices.contents import Party
from aso.money.invoices.typesetting import (
    BOLD,
    BRAND,
    MUTED,
    REGULAR,
    SMALL,
    TINT,
    label,
    table,
    text,
)

WIDTH = 174 * mm
_MARGIN = 16 * mm


def sheet(title: str, author: str | None, parts: list[Flowable]) -> bytes:
    def draw_footer(canvas: Canvas, document: SimpleDocTemplate) -> None:
        canvas.setFont(REGULAR, SMALL)
        canvas.setFillColor(MUTED)
        canvas.drawRightString(A4[0] - 18 * mm, 10 * mm, f"{title} · {document.page}")

    file = io.BytesIO()
    document = SimpleDocTemplate(
        file,
        pagesize=A4,
        title=title,
        author=author or "",
        # The same paper always gives the same bytes.
        invariant=True,
        leftMargin=_MARGIN,
        rightMargin=_MARGIN,
        topMargin=_MARGIN,
        bottomMargin=_MARGIN,
    )
    document.build(parts, onFirstPage=draw_footer, onLaterPages=draw_footer)
    return file.getvalue()


def heading(title: str, subtitle: str) -> list[Flowable]:
    return [text(title, size=21, font=BOLD, color=BRAND), text(subtitle, size=10, color=MUTED)]


def party(role: Phrase, who: Party, language: Language, names_country: bool) -> list[Flowable]:
    town = " ".join(filter(None, [who.postal_code, who.city]))
    details = [who.street, town]
    if names_country:
        details.append(who.country)
    if who.ico:
        details.append(f"{language.say(words.ICO)}: {who.ico}")
    if who.dic:
        details.append(f"{language.say(words.DIC)}: {who.dic}")
    head = [label(language.say(role)), text(who.name or "", size=12, font=BOLD)]
    return head + [text(detail) for detail in details if detail]


def term(title: str, value: str | None) -> list[Paragraph]:
    return [label(title), text(value or "–", size=10, font=BOLD)]


def term_box(rows: Sequence[list[list[Paragraph]]], widths: list[float]) -> Table:
    return table(list(rows), widths, background=TINT, leftpadding=10, toppadding=6, bottompadding=6)


def sum_row(title: str, amount: str, width: float) -> Table:
    row = [
        text(title, size=12, font=BOLD),
        text(amount, size=15, font=BOLD, color=BRAND, align=TA_RIGHT),
    ]
    return table([row], [width / 2] * 2, lineabove=(1, BRAND), toppadding=8, valign="MIDDLE")
