"""Bank statements, written from the formats' descriptions and with no code of the readers."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import count
from xml.sax.saxutils import escape

from tests.support.books import SELLER
from tests.support.installation import MONDAY

OPENING = Decimal("15000.50")
_USUAL_DAY = date.fromisoformat(MONDAY)
_ids = count(26_000_000_001)


@dataclass
class Move:
    amount: Decimal
    symbol: str = ""
    name: str = "Žluťoučký kůň s.r.o."
    number: str = "2400123456"
    day: date = _USUAL_DAY
    message: str = ""
    is_reversal: bool = False
    id: int = field(default_factory=lambda: next(_ids))

    def __post_init__(self):
        self.amount = Decimal(self.amount)
        self.day = date.fromisoformat(str(self.day))


def paying(invoice, amount=None, **fields):
    return Move(amount or invoice["total"], invoice["variableSymbol"], **fields)


def gpc(moves, iban=SELLER["iban"], reversal_codes="45", is_inner=False) -> bytes:
    def account(digits):
        order = (16, 14, 15, 12, 7, 8, 9, 10, 11, 13, 1, 2, 3, 4, 5, 6)
        return "".join(digits[n - 1] for n in order) if is_inner else digits

    def signed(amount):
        return f"{abs(int(amount * 100)):014}{'-' if amount < 0 else '+'}"

    own = account(iban[8:])
    debits = -sum(move.amount for move in moves if move.amount < 0)
    credits = sum(move.amount for move in moves if move.amount > 0)
    sums = "".join(map(signed, (OPENING, _closing(moves), debits, credits)))
    lines = [f"074{own}{'Žďárské svozy':20}280227{sums}001010327{'':14}"]
    for move in moves:
        code = (reversal_codes if move.is_reversal else "21")[move.amount < 0]
        lines.append(
            f"075{own}{account(move.number.zfill(16))}{move.id:013}"
            f"{abs(int(move.amount * 100)):012}{code}{move.symbol:0>10}0001000308{'0' * 10}"
            f"{move.day:%d%m%y}{move.name:20.20}00203{move.day:%d%m%y}"
        )
        if move.message:
            lines.append(f"078{move.message}")
    return "".join(f"{line}\r\n" for line in lines).encode("cp1250")


def fio(moves, iban=SELLER["iban"], currency="CZK") -> bytes:
    def czech(amount):
        return f"{amount:.2f}".replace(".", ",")

    lines = [
        f"accountId;{iban[8:].lstrip('0')}",
        f"bankId;{iban[4:8]}",
        f"currency;{currency}",
        f"iban;{iban}",
        f"openingBalance;{czech(OPENING)}",
        f"closingBalance;{czech(_closing(moves))}",
        "",
        "ID pohybu;Datum;Objem;Měna;Protiúčet;Název protiúčtu;Kód banky;KS;VS;SS;"
        "Zpráva pro příjemce;Typ",
    ]
    lines += [
        f"{move.id};{move.day:%d.%m.%Y};{czech(move.amount)};{currency};{move.number};{move.name};"
        f'0100;0308;{move.symbol};;"{move.message}";{"Storno" if move.is_reversal else "Převod"}'
        for move in moves
    ]
    return "".join(f"{line}\n" for line in lines).encode("utf-8-sig")


def camt(moves, iban=SELLER["iban"], currency="CZK", entries=None, version="02") -> bytes:
    """`entries` takes the place of one entry for each move."""
    balances = "".join(
        f"<Bal><Tp><CdOrPrtry><Cd>{code}</Cd></CdOrPrtry></Tp>{_amount(sum_, currency)}</Bal>\n"
        for code, sum_ in (("PRCD", OPENING), ("CLBD", _closing(moves)))
    )
    entries = entries or [entry(move, details(move), currency=currency) for move in moves]
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.{version}">\n'
        f"<BkToCstmrStmt><Stmt><Acct><Id><IBAN>{iban}</IBAN></Id></Acct>\n"
        f"{balances}{''.join(entries)}</Stmt></BkToCstmrStmt></Document>\n"
    ).encode()


def entry(move, details, status="BOOK", currency="CZK"):
    return (
        f"<Ntry>{_amount(move.amount, currency)}<RvslInd>{str(move.is_reversal).lower()}</RvslInd>"
        f"<Sts>{status}</Sts><BookgDt><Dt>{move.day}</Dt></BookgDt>"
        f"<ValDt><Dt>{move.day}</Dt></ValDt><AcctSvcrRef>C{move.id}</AcctSvcrRef>"
        f"<NtryDtls>{details}</NtryDtls></Ntry>\n"
    )


def details(move, end_to_end="NOTPROVIDED"):
    party = "Dbtr" if (move.amount > 0) != move.is_reversal else "Cdtr"
    return (
        f"<TxDtls><Refs><EndToEndId>{end_to_end}</EndToEndId></Refs>{_amount(move.amount, 'CZK')}"
        f"<RltdPties><{party}><Nm>{escape(move.name)}</Nm></{party}>"
        f"<{party}Acct><Id><IBAN>CZ000100{move.number:0>16}</IBAN></Id></{party}Acct></RltdPties>"
        f"<RmtInf><Ustrd>{escape(move.message)}</Ustrd>"
        f"<Strd><CdtrRefInf><Ref>KS:0308</Ref></CdtrRefInf></Strd>"
        f"<Strd><CdtrRefInf><Ref>VS:{move.symbol}</Ref></CdtrRefInf></Strd></RmtInf></TxDtls>"
    )


WRITERS = (gpc, camt, fio)


def load(company, content):
    return company.result_of(company.admin.post("payments/import", status=202, data=content))


def counts(result) -> tuple[int, int, int]:
    return result["matched"], result["unmatched"], result["skipped"]


def reasons(result):
    return [item["reason"] for item in result["skippedItems"]]


def _closing(moves):
    return OPENING + sum(move.amount for move in moves)


def _amount(amount, currency):
    direction = "DBIT" if amount < 0 else "CRDT"
    return f'<Amt Ccy="{currency}">{abs(amount):.2f}</Amt><CdtDbtInd>{direction}</CdtDbtInd>'
