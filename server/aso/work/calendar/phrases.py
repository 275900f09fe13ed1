from aso.foundation.core.phrases import Phrase

CANCELLED = Phrase("Zrušeno", "Cancelled", "Entfällt", "Annulé", "Cancelado")
NOT_COLLECTED = Phrase(
    "Nesvezeno", "Not collected", "Nicht abgeholt", "Non collecté", "Não recolhido"
)
REASONS = {
    "blocked": Phrase(
        "zablokovaný přístup",
        "access blocked",
        "Zufahrt blockiert",
        "accès bloqué",
        "acesso bloqueado",
    ),
    "notOut": Phrase(
        "nádoba nepřistavena",
        "bin not put out",
        "nicht bereitgestellt",
        "bac non sorti",
        "contentor não colocado",
    ),
    "locked": Phrase("zamčeno", "locked", "verschlossen", "fermé à clé", "trancado"),
    "contaminated": Phrase(
        "nesprávný odpad",
        "wrong waste inside",
        "Fehlbefüllung",
        "déchets non conformes",
        "resíduos indevidos",
    ),
    "overweight": Phrase(
        "příliš těžké", "too heavy", "zu schwer", "trop lourd", "demasiado pesado"
    ),
    "damaged": Phrase(
        "poškozená nádoba",
        "bin damaged",
        "Behälter beschädigt",
        "bac endommagé",
        "contentor danificado",
    ),
    "truckFull": Phrase(
        "plné vozidlo", "truck full", "Fahrzeug voll", "camion plein", "camião cheio"
    ),
    "other": Phrase("jiný důvod", "another reason", "anderer Grund", "autre motif", "outro motivo"),
}
