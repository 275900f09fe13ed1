import { messages } from "../../i18n/catalogue";

export const termsText = messages("terms", {
  effectiveFrom: [
    "Změna platí od",
    "The change starts on",
    "Änderung gilt ab",
    "Changement à partir du",
    "A alteração começa em",
  ],
  bulkHint: [
    "Dřívější datum přecení nevyfakturovanou práci od toho dne. Naplánované změny zůstanou.",
    "An earlier date reprices uninvoiced work from that day on. Scheduled changes stay.",
    "Ein früheres Datum bewertet nicht abgerechnete Arbeit ab diesem Tag neu. Geplante Änderungen bleiben.",
    "Une date antérieure recalcule le travail non facturé depuis ce jour. Les changements prévus restent.",
    "Uma data anterior recalcula o trabalho por faturar desde esse dia. As alterações agendadas mantêm-se.",
  ],
  overTime: [
    "Podmínky v čase",
    "Terms over time",
    "Konditionen im Verlauf",
    "Conditions dans le temps",
    "Condições ao longo do tempo",
  ],
  nextChange: [
    "Plánovaná změna",
    "Scheduled change",
    "Geplante Änderung",
    "Changement prévu",
    "Alteração agendada",
  ],
  since: ["Od %{day}", "From %{day}", "Ab %{day}", "Dès le %{day}", "Desde %{day}"],
  atFirst: ["Původně", "At first", "Anfangs", "À l’origine", "No início"],
  earlier: ["Dříve", "Earlier", "Früher", "Avant", "Antes"],
  inForce: ["Platí", "In force", "Gilt", "En vigueur", "Em vigor"],
  scheduled: ["Naplánováno", "Scheduled", "Geplant", "Prévu", "Agendado"],
  expired: ["Skončilo", "Expired", "Abgelaufen", "Expiré", "Expirado"],
  scheduledStay: [
    "Formulář ukazuje dnešní podmínky a naplánované změny nechá být. Upravíte nebo zrušíte je na stránce záznamu.",
    "The form shows today’s terms, and leaves scheduled changes alone. Edit or drop them on the record’s page.",
    "Das Formular zeigt die heutigen Konditionen und lässt geplante Änderungen stehen. Bearbeiten oder verwerfen Sie diese auf der Seite des Eintrags.",
    "Le formulaire montre les conditions du jour et laisse les changements prévus. Modifiez-les ou annulez-les sur la fiche.",
    "O formulário mostra as condições de hoje e mantém as alterações agendadas. Edite-as ou anule-as na página do registo.",
  ],
  changeOf: [
    "Změna od %{day}",
    "The change from %{day}",
    "Änderung ab %{day}",
    "Changement du %{day}",
    "Alteração de %{day}",
  ],
  editChange: [
    "Upravit změnu",
    "Edit the change",
    "Änderung bearbeiten",
    "Modifier le changement",
    "Editar a alteração",
  ],
  dropChange: [
    "Zrušit změnu",
    "Drop the change",
    "Änderung verwerfen",
    "Annuler le changement",
    "Anular a alteração",
  ],
  dropExplanation: [
    "Ruší se: %{change}. Dál budou platit předchozí podmínky.",
    "This is dropped: %{change}. The terms before it go on.",
    "Verworfen wird: %{change}. Die vorherigen Konditionen gelten weiter.",
    "Ceci est annulé : %{change}. Les conditions précédentes continuent.",
    "É anulado: %{change}. As condições anteriores continuam.",
  ],
  reprices: [
    "Přecení se %{smart_count} nevyfakturovaná položka (%{period}), nyní za %{amount}. |||| Přecení se %{smart_count} nevyfakturované položky (%{period}), nyní za %{amount}. |||| Přecení se %{smart_count} nevyfakturovaných položek (%{period}), nyní za %{amount}.",
    "This reprices %{smart_count} uninvoiced charge (%{period}), now at %{amount}. |||| This reprices %{smart_count} uninvoiced charges (%{period}), now at %{amount}.",
    "%{smart_count} nicht abgerechneter Posten (%{period}) über derzeit %{amount} wird neu bewertet. |||| %{smart_count} nicht abgerechnete Posten (%{period}) über derzeit %{amount} werden neu bewertet.",
    "%{smart_count} ligne non facturée (%{period}), actuellement à %{amount}, sera recalculée. |||| %{smart_count} lignes non facturées (%{period}), actuellement à %{amount}, seront recalculées.",
    "Será recalculado %{smart_count} item por faturar (%{period}), agora de %{amount}. |||| Serão recalculados %{smart_count} itens por faturar (%{period}), agora de %{amount}.",
  ],
  invoicedStay: [
    "Vyfakturované položky (%{count}) se nezmění; opraví je jen dobropis.",
    "Invoiced charges (%{count}) stay as they are; only a credit note corrects them.",
    "Abgerechnete Posten (%{count}) bleiben; nur eine Gutschrift korrigiert sie.",
    "Les lignes facturées (%{count}) ne changent pas ; seul un avoir les corrige.",
    "Os itens faturados (%{count}) não mudam; só uma nota de crédito os corrige.",
  ],
  feesFollow: [
    "U vyfakturovaných paušálů (%{count}) příští uzávěrka rozdíl doúčtuje nebo dobropisuje.",
    "For invoiced monthly fees (%{count}), the next closing bills or credits the difference.",
    "Bei abgerechneten Pauschalen (%{count}) berechnet oder erstattet der nächste Abschluss die Differenz.",
    "Pour les forfaits facturés (%{count}), la prochaine clôture facture ou crédite la différence.",
    "Nas mensalidades faturadas (%{count}), o próximo fecho fatura ou credita a diferença.",
  ],
});

messages("errors", {
  afterValidity: [
    "To už je po konci platnosti. Zadejte, od kdy má změna platit.",
    "That is after its end. Say from when the change is to apply.",
    "Das liegt nach dem Ende. Geben Sie an, ab wann die Änderung gelten soll.",
    "C’est après la fin de validité. Indiquez à partir de quand appliquer le changement.",
    "Isso é depois do fim da validade. Indique desde quando se aplica a alteração.",
  ],
});
