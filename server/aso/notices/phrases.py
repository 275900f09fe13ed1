from aso.core.phrases import Phrase

ORDERED = Phrase(
    "Přijali jsme vaši objednávku",
    "We have your order",
    "Wir haben Ihre Bestellung erhalten",
    "Nous avons reçu votre commande",
    "Recebemos o seu pedido",
)
CHANGED = Phrase(
    "Změna vašich svozů",
    "A change to your pickups",
    "Änderung Ihrer Abholungen",
    "Changement de vos collectes",
    "Alteração das suas recolhas",
)
TOMORROW = Phrase(
    "Zítra k vám přijedeme", "We come tomorrow", "Wir kommen morgen", "Nous passons demain", "Passamos amanhã"
)
FAILED = Phrase(
    "Nepodařilo se nám svézt:",
    "We could not collect:",
    "Nicht abholen konnten wir:",
    "Nous n’avons pas pu collecter :",
    "Não foi possível recolher:",
)
MOVED = Phrase(
    "Na jiný den se přesouvá:",
    "Moved to another day:",
    "Auf einen anderen Tag verschoben:",
    "Déplacé à un autre jour :",
    "Passa para outro dia:",
)
WAS = Phrase("původně {day}", "was {day}", "bisher {day}", "initialement {day}", "antes {day}")
EXPRESS = Phrase("expres", "express", "Express", "express", "expresso")
REASONS = {
    "blocked": Phrase("zablokovaný přístup", "access blocked", "Zufahrt blockiert", "accès bloqué", "acesso bloqueado"),
    "notOut": Phrase(
        "nádoba nepřistavena", "bin not put out", "nicht bereitgestellt", "bac non sorti", "contentor não colocado"
    ),
    "locked": Phrase("zamčeno", "locked", "verschlossen", "fermé à clé", "trancado"),
    "contaminated": Phrase(
        "nesprávný odpad", "wrong waste inside", "Fehlbefüllung", "déchets non conformes", "resíduos indevidos"
    ),
    "overweight": Phrase("příliš těžké", "too heavy", "zu schwer", "trop lourd", "demasiado pesado"),
    "damaged": Phrase(
        "poškozená nádoba", "bin damaged", "Behälter beschädigt", "bac endommagé", "contentor danificado"
    ),
    "truckFull": Phrase("plné vozidlo", "truck full", "Fahrzeug voll", "camion plein", "camião cheio"),
    "other": Phrase("jiný důvod", "another reason", "anderer Grund", "autre motif", "outro motivo"),
}
