"""An invoice on A4, drawn from its own copy of the facts."""

import io
from decimal import Decimal
from importlib.resources import files
from typing import Any
from xml.sax.saxutils import escape

from reportlab.graphics.barcode.qr import QrCodeWidget
from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import KeepTogether, Paragraph, SimpleDocTemplate, Spacer, Table

from aso.foundation.core.money import round_money
from aso.foundation.core.phrases import Phrase
from aso.foundation.web.schemas import Data
from aso.money.invoices import phrases as words
from aso.money.invoices.models import Invoice, Party
from aso.money.invoices.payment import domestic_account, qr_payment

_BRAND, _TEXT, _MUTED, _LINE, _TINT = map(
    HexColor, ("#12704e", "#15201b", "#55635c", "#dde3df", "#f1f6f3")
)
_MARGIN, _WIDTH, _QR_SIDE = 16 * mm, 174 * mm, 36 * mm
_ALL = (0, 0), (-1, -1)
_RIGHT = 2

for _weight in ("Regular", "Bold"):
    pdfmetrics.registerFont(
        TTFont(_weight, str(files("font_roboto") / "files" / f"Roboto-{_weight}.ttf"))
    )


def render_pdf(invoice: Invoice) -> bytes:
    page, file, title = _Page(invoice), io.BytesIO(), words.title_of(invoice)

    def footer(canvas: Any, document: Any) -> None:
        canvas.setFont("Regular", 7.5)
        canvas.setFillColor(_MUTED)
        canvas.drawRightString(A4[0] - 18 * mm, 10 * mm, f"{title} · {document.page}")

    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    document = SimpleDocTemplate(
        file,
        pagesize=A4,
        title=title,
        author=invoice.seller["name"] or "",
        invariant=True,
        **margins,
    )
    gap = Spacer(0, 7 * mm)
    parts = [
        *page.heading(),
        gap,
        page.parties(),
        gap,
        page.terms(),
        gap,
        *page.lines(),
        gap,
        page.sums(),
    ]
    document.build(parts, onFirstPage=footer, onLaterPages=footer)
    return file.getvalue()


def _text(
    text: str, size: float = 9, font: str = "Regular", color: Any = _TEXT, align: int = 0
) -> Paragraph:
    style = ParagraphStyle(
        "", fontName=font, fontSize=size, leading=1.35 * size, textColor=color, alignment=align
    )
    return Paragraph(escape(text), style)


def _label(text: str, align: int = 0) -> Paragraph:
    return _text(text, 7.5, color=_MUTED, align=align)


def _table(rows: list[list[Any]], widths: list[float], *style: Any) -> Table:
    usual = [
        ("VALIGN", *_ALL, "TOP"),
        ("LEFTPADDING", *_ALL, 0),
        ("RIGHTPADDING", *_ALL, 0),
        ("FONT", *_ALL, "Regular"),
    ]
    return Table(rows, widths, style=[*usual, *style])


def _multiplies_out(line: Data) -> bool:
    return round_money(Decimal(line["quantity"]) * Decimal(line["unit_price"])) == Decimal(
        line["net"]
    )


class _Page:
    def __init__(self, invoice: Invoice) -> None:
        self.invoice, self.language = invoice, words.language_of(invoice)
        self.say, self.has_vat = self.language.say, invoice.has_vat
        self.is_vat_payer = invoice.seller["is_vat_payer"]

    def heading(self) -> list[Any]:
        corrected = self.invoice.corrected
        if corrected:
            kind = self.say(
                words.CORRECTS if self.is_vat_payer else words.CORRECTS_WITHOUT_VAT,
                number=corrected.number,
            )
        else:
            kind = self.say(words.TAX_DOCUMENT) if self.is_vat_payer and self.invoice.number else ""
        return [
            _text(words.title_of(self.invoice), 21, "Bold", _BRAND),
            _text(kind, 10, color=_MUTED),
        ]

    def parties(self) -> Table:
        seller = self._party(words.SELLER, self.invoice.seller)
        if not self.is_vat_payer:
            seller.append(_text(self.say(words.NO_VAT)))
        if entry := self.invoice.seller.get("register_entry"):
            seller += [Spacer(0, 1.5 * mm), _label(entry)]
        rows = [[seller, self._party(words.BUYER, self.invoice.buyer)]]
        return _table(rows, [_WIDTH / 2] * 2, ("RIGHTPADDING", *_ALL, 16))

    def terms(self) -> Table:
        invoice, iban = self.invoice, self.invoice.seller["iban"] or ""
        supplied = words.REASON_AROSE if invoice.corrected else words.SUPPLIED
        days = (
            (words.ISSUED, invoice.issue_date),
            (supplied, invoice.supply_date),
            (words.DUE, invoice.due_date),
        )
        facts: list[list[tuple[str, str | None]]] = [
            [(self.say(label), self.language.day(day) if day else None) for label, day in days],
            [
                (self.say(words.SYMBOL), invoice.variable_symbol),
                (self.say(words.ACCOUNT), "/".join(domestic_account(iban) or ())),
                ("IBAN", " ".join(iban[start : start + 4] for start in range(0, len(iban), 4))),
            ],
        ]
        rows = [
            [[_label(label), _text(value or "–", 10, "Bold")] for label, value in row]
            for row in facts
        ]
        paddings = [
            (f"{side}PADDING", *_ALL, size)
            for side, size in (("LEFT", 10), ("TOP", 6), ("BOTTOM", 6))
        ]
        return _table(rows, [50 * mm, 54 * mm, 70 * mm], ("BACKGROUND", *_ALL, _TINT), *paddings)

    def lines(self) -> list[Any]:
        """A table for each line, since splitting one long table over pages takes quadratic time."""
        titles = (
            words.QUANTITY,
            words.UNIT_PRICE,
            *((words.VAT, words.NET) if self.has_vat else (words.TOTAL,)),
        )
        widths = [24 * mm, 26 * mm, *([14 * mm] if self.has_vat else []), 30 * mm]
        widths.insert(0, _WIDTH - sum(widths))
        header = [
            _label(self.say(words.ITEM)),
            *(_label(self.say(title), _RIGHT) for title in titles),
        ]
        parts: list[Any] = [_table([header], widths, ("LINEBELOW", *_ALL, 1, _BRAND))]
        place = None
        for line in self.invoice.lines:
            if line["place"] != place:
                place = line["place"]
                parts.append(
                    _table(
                        [[_text(place, 9.5, "Bold")]],
                        [_WIDTH],
                        ("TOPPADDING", *_ALL, 8),
                        ("BOTTOMPADDING", *_ALL, 0),
                    )
                )
                parts[-1].keepWithNext = True
            parts.append(_table([self._line(line)], widths, ("LINEBELOW", *_ALL, 0.4, _LINE)))
        return parts

    def sums(self) -> KeepTogether:
        invoice, widths = self.invoice, [18 * mm, 30 * mm, 28 * mm, 32 * mm]
        rates = [
            [
                _label(self.say(title), _RIGHT)
                for title in (words.RATE, words.NET, words.VAT, words.TOTAL)
            ]
        ]
        for rate in invoice.rates:
            cells = [
                self._percent(rate["rate"]),
                *(self._money(rate[name]) for name in ("net", "vat", "total")),
            ]
            rates.append([_text(cell, align=_RIGHT) for cell in cells])
        label = _text(self.say(words.TOTAL if invoice.corrected else words.TO_PAY), 12, "Bold")
        total = [[label, _text(self._money(invoice.total), 15, "Bold", _BRAND, _RIGHT)]]
        right = [
            *([_table(rates, widths), Spacer(0, 3 * mm)] if self.has_vat else []),
            _table(
                total,
                [sum(widths) / 2] * 2,
                ("LINEABOVE", *_ALL, 1, _BRAND),
                ("TOPPADDING", *_ALL, 8),
                ("VALIGN", *_ALL, "MIDDLE"),
            ),
        ]
        notes = [part for note in self._notes() for part in (note, Spacer(0, 4 * mm))]
        return KeepTogether(
            [*notes, _table([[self._qr_code(), right]], [_WIDTH - sum(widths), sum(widths)])]
        )

    def _notes(self) -> list[Paragraph]:
        invoice, notes = self.invoice, []
        if not all(map(_multiplies_out, invoice.lines)):
            notes.append(_label(self.say(words.ROUNDING)))
        if invoice.is_reverse_charge:
            notes.append(_text(self.say(words.REVERSE_CHARGE), 10, "Bold"))
        if invoice.note:
            notes.append(
                _text(
                    f"{self.say(words.REASON)}: {invoice.note}"
                    if invoice.corrected
                    else invoice.note
                )
            )
        return notes

    def _qr_code(self) -> list[Any] | str:
        if (payment := qr_payment(self.invoice)) is None:
            return ""
        drawing = Drawing(
            _QR_SIDE,
            _QR_SIDE,
            QrCodeWidget(payment, barLevel="M", barWidth=_QR_SIDE, barHeight=_QR_SIDE),
        )
        return [drawing, _table([[_label("QR Platba", 1)]], [_QR_SIDE], ("TOPPADDING", *_ALL, 0))]

    def _party(self, role: Phrase, party: Party) -> list[Any]:
        town = " ".join(filter(None, [party["postal_code"], party["city"]]))
        numbers = [
            f"{self.say(label)}: {party[name]}"
            for name, label in (("ico", words.ICO), ("dic", words.DIC))
            if party[name]
        ]
        lines = [
            party["street"],
            town,
            self.invoice.buyer["country"] != "CZ" and party["country"],
            *numbers,
        ]
        return [
            _label(self.say(role)),
            _text(party["name"] or "", 12, "Bold"),
            *map(_text, filter(None, lines)),
        ]

    def _line(self, line: Data) -> list[Any]:
        quantity = f"{self.language.number(Decimal(line['quantity']))} {line['unit'] or ''}"
        rate = [self._percent(line["vat_rate"])] if self.has_vat else []
        figures = [quantity, self._money(line["unit_price"]), *rate, self._money(line["net"])]
        name = [
            _text(words.name_of(line, self.language)),
            _label(words.days_of(line, self.language)),
        ]
        if self.has_vat and (exemption := words.vat_note_of(line, self.invoice)):
            name.append(_label(exemption))
        return [name, *(_text(each, align=_RIGHT) for each in figures)]

    def _money(self, amount: Decimal | str) -> str:
        return self.language.money(Decimal(amount))

    def _percent(self, rate: str) -> str:
        return f"{self.language.number(Decimal(rate))} %"
