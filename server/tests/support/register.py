"""A few made-up addresses in the shape of RÚIAN."""

import io
import zipfile

HEADER = (
    "Kód ADM;Kód obce;Název obce;Kód MOMC;Název MOMC;Kód obvodu Prahy;Název obvodu Prahy;"
    "Kód části obce;Název části obce;Kód ulice;Název ulice;Typ SO;Číslo domovní;Číslo orientační;"
    "Znak čísla orientačního;PSČ;Souřadnice Y;Souřadnice X;Platí Od"
)
TOWNS = {
    (1, "Kroměříž", "76701"): [
        ("Kovářská", "č.p.", 120, 12, "", "479862.17;1133960.17"),
        ("Kovářská", "č.p.", 121, 14, "a", "479850.00;1133950.00"),
        ("Kovářská", "č.p.", 5, 30, "", "479840.00;1133940.00"),
        ("Kovářská", "č.p.", 300, 5, "", "479830.00;1133930.00"),
        ("Velké náměstí", "č.p.", 33, 11, "", "479820.00;1133920.00"),
        ("1. máje", "č.p.", 77, 4, "", "479810.00;1133910.00"),
        ("Vodní", "č.p.", 9, 1, "", ";"),
    ],
    (2, "Lipí", "37384"): [
        ("", "č.p.", 7, "", "", "480000.00;1134000.00"),
        ("", "č.ev.", 7, "", "", "480100.00;1134100.00"),
    ],
}


def register_zip():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for (code, town, postal_code), addresses in TOWNS.items():
            rows = [
                f"1;{code};{town};;;;;1;{town};1;{street};{kind};{house};{number};{letter};{postal_code};{position};"
                for street, kind, house, number, letter, position in addresses
            ]
            archive.writestr(f"CSV/{code}.csv", "\r\n".join([HEADER, *rows]).encode("cp1250"))
    return content.getvalue()
