from aso.foundation.core.phrases import Phrase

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
    "Zítra k vám přijedeme",
    "We come tomorrow",
    "Wir kommen morgen",
    "Nous passons demain",
    "Passamos amanhã",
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
RETRIED = Phrase(
    "Přijedeme znovu:",
    "We will come again:",
    "Wir kommen erneut:",
    "Nous repasserons :",
    "Voltamos a passar:",
)
COLLECTED = Phrase(
    "Nakonec jsme svezli:",
    "Collected after all:",
    "Doch noch abgeholt:",
    "Finalement collecté :",
    "Afinal recolhido:",
)
CANCELLED = Phrase("Zrušeno:", "Cancelled:", "Entfällt:", "Annulé :", "Cancelado:")
ADDED = Phrase(
    "Nově přijedeme:", "Newly planned:", "Neu geplant:", "Nouvellement prévu :", "Novas recolhas:"
)
OTHER_TERMS = Phrase(
    "Mění se množství nebo cena:",
    "A different quantity or price:",
    "Andere Menge oder anderer Preis:",
    "Autre quantité ou autre prix :",
    "Outra quantidade ou outro preço:",
)
WAS = Phrase(
    "původně {before}", "was {before}", "bisher {before}", "initialement {before}", "antes {before}"
)
AND_LATER = Phrase(
    "… a další (do {day} celkem {count})",
    "… and later ones ({count} in all up to {day})",
    "… und weitere (insgesamt {count} bis {day})",
    "… et les suivantes ({count} en tout jusqu’au {day})",
    "… e as seguintes ({count} no total até {day})",
)
PICKUP_COUNT = Phrase(
    "počet svozů {count}",
    "{count} pickups",
    "{count} Abholungen",
    "{count} collectes",
    "{count} recolhas",
)
SEE_ATTACHMENT = Phrase(
    "Úplný seznam je v příloze.",
    "The full list is attached.",
    "Die vollständige Liste liegt bei.",
    "La liste complète est jointe.",
    "A lista completa segue em anexo.",
)
FILE_NAME = Phrase("svozy", "pickups", "abholungen", "collectes", "recolhas")
COLUMNS = (
    Phrase("Svozové místo", "Pickup place", "Abholort", "Lieu de collecte", "Local de recolha"),
    Phrase("Služba", "Service", "Leistung", "Service", "Serviço"),
    Phrase("Množství", "Quantity", "Menge", "Quantité", "Quantidade"),
    Phrase("Změna", "Change", "Änderung", "Changement", "Alteração"),
    Phrase("Dny", "Days", "Tage", "Jours", "Dias"),
)
NO_CHARGE = Phrase("zdarma", "free of charge", "kostenlos", "gratuit", "gratuito")
COSTS = Phrase(
    "cena {amount} bez DPH",
    "{amount} without VAT",
    "{amount} netto",
    "{amount} HT",
    "{amount} sem IVA",
)
COSTS_PER_KILOGRAM = Phrase(
    "cena {amount} za kilogram bez DPH, podle zvážení",
    "{amount} a kilogram without VAT, as weighed",
    "{amount} netto je Kilogramm, nach Wägung",
    "{amount} HT le kilogramme, selon la pesée",
    "{amount} por quilograma sem IVA, conforme a pesagem",
)
PLUS_SURCHARGE = Phrase(
    "k tomu příplatek {amount}",
    "plus a surcharge of {amount}",
    "zuzüglich {amount} Zuschlag",
    "plus un supplément de {amount}",
    "mais um suplemento de {amount}",
)
UNPRICED = Phrase(
    "cena zatím není stanovena",
    "no price yet",
    "noch ohne Preis",
    "prix non encore fixé",
    "ainda sem preço",
)
COMPLAINT_ANSWERED = Phrase(
    "Odpověď na vaši reklamaci",
    "The answer to your complaint",
    "Antwort auf Ihre Reklamation",
    "Réponse à votre réclamation",
    "Resposta à sua reclamação",
)
COMPLAINT_RESOLVED = Phrase(
    "Vyřídili jsme reklamaci tohoto svozu:",
    "We have resolved your complaint about this pickup:",
    "Ihre Reklamation zu dieser Abholung ist erledigt:",
    "Nous avons traité votre réclamation sur cette collecte :",
    "Resolvemos a sua reclamação sobre esta recolha:",
)
COMPLAINT_OPEN = Phrase(
    "Zabýváme se reklamací tohoto svozu:",
    "We are looking into your complaint about this pickup:",
    "Wir bearbeiten Ihre Reklamation zu dieser Abholung:",
    "Nous examinons votre réclamation sur cette collecte :",
    "Estamos a analisar a sua reclamação sobre esta recolha:",
)
OUR_ANSWER = Phrase(
    "Naše odpověď:", "Our answer:", "Unsere Antwort:", "Notre réponse :", "A nossa resposta:"
)
FREE_VISIT = Phrase(
    "Přijedeme na náhradní svoz:",
    "We will come to make up for it:",
    "Wir holen die Abholung nach:",
    "Nous repasserons pour y remédier :",
    "Voltamos para compensar:",
)
EXPRESS = Phrase("expres", "express", "Express", "express", "expresso")
