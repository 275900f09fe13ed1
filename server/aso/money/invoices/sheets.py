"""What invoices share with the other papers about money: the A4 page, the parties, the sums."""

import io
from collections.abc import Sequence

from reportlab.graphics.barcode.qr import QrCodeWidget
from reportlab.graphics.shapes import Drawing
from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Image, Paragraph, SimpleDocTemplate, Spacer, Table

from aso.foundation.company.logos import logo_png
from aso.foundation.core.phrases import Language, Phrase
from aso.money.invoices import phrases as words
from aso.money.invoices.contents import Party
from aso.money.invoices.typesetting import (
    BOLD,
    BRAND,
    MUTED,
    REGULAR,
    RULE,
    SMALL,
    TINT,
    label,
    table,
    text,
)

WIDTH = 174 * mm
_MARGIN = 16 * mm
_QR_SIDE = 36 * mm
_LOGO_BOX = (50 * mm, 20 * mm)


def sheet(title: str, author: str | None, parts: list[Flowable], has_footer: bool = True) -> bytes:
    def draw_footer(canvas: Canvas, document: SimpleDocTemplate) -> None:
        if not has_footer:
            return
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


def heading(title: str, subtitle: str, logo_id: int | None = None) -> Table:
    titles = [text(title, size=21, font=BOLD, color=BRAND), text(subtitle, size=10, color=MUTED)]
    if logo_id is None:
        return table([[titles]], [WIDTH], toppadding=0, bottompadding=0)
    logo = Image(io.BytesIO(logo_png(logo_id)), *_LOGO_BOX, kind="proportional")
    cells = table([[titles, logo]], [WIDTH - _LOGO_BOX[0], _LOGO_BOX[0]], toppadding=0)
    cells.setStyle([("ALIGN", (1, 0), (1, 0), "RIGHT")])
    return cells


def contact_lines(contacts: Sequence[str]) -> list[Flowable]:
    return [Spacer(0, 1.5 * mm), *map(text, contacts)] if contacts else []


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


def both_parties(
    hauler: Party, customer: Party, language: Language, contacts: Sequence[str]
) -> Table:
    is_abroad = customer.country != hauler.country
    row = [
        party(words.SELLER, hauler, language, is_abroad) + contact_lines(contacts),
        party(words.BUYER, customer, language, is_abroad),
    ]
    return table([row], [WIDTH / 2] * 2, rightpadding=16)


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


def ledger(
    titles: list[str], rows: list[list[str]], widths: list[float], figure_count: int
) -> Table:
    """Its last columns are figures, and its titles repeat on each page."""
    aligns = [TA_LEFT] * (len(titles) - figure_count) + [TA_RIGHT] * figure_count
    cells = [[label(title, align=align) for title, align in zip(titles, aligns, strict=True)]]
    for row in rows:
        cells.append([text(cell, align=align) for cell, align in zip(row, aligns, strict=True)])
    lines = table(cells, widths, linebelow=(0.5, RULE), toppadding=4, bottompadding=4)
    lines.setStyle([("LINEBELOW", (0, 0), (-1, 0), 1, BRAND)])
    lines.repeatRows = 1
    return lines


def qr_code(payment: str | None) -> list[Flowable] | str:
    """For a table's cell."""
    if payment is None:
        return ""
    code = QrCodeWidget(payment, barLevel="M", barWidth=_QR_SIDE, barHeight=_QR_SIDE)
    caption = table([[label("QR Platba", align=TA_CENTER)]], [_QR_SIDE], toppadding=0)
    return [Drawing(_QR_SIDE, _QR_SIDE, code), caption]
