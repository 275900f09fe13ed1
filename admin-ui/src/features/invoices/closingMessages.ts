import { messages } from "../../i18n/catalogue";

export const closingText = messages("closing", {
  issueBy: [
    "Faktury za %{month} vystavte do %{day}: zákon dává 15 dní od konce měsíce.",
    "Issue the invoices for %{month} by %{day}: the law allows 15 days from the month’s end.",
    "Stellen Sie die Rechnungen für %{month} bis %{day} aus: Das Gesetz lässt 15 Tage ab Monatsende.",
    "Émettez les factures de %{month} d’ici le %{day} : la loi laisse 15 jours après la fin du mois.",
    "Emita as faturas de %{month} até %{day}: a lei dá 15 dias após o fim do mês.",
  ],
  overdue: [
    "Za %{month} zbývá co fakturovat, a lhůta 15 dní uplynula %{day}. Tento měsíc dostane vlastní faktury se svým datem plnění.",
    "Work of %{month} is still unbilled, and the limit of 15 days ended on %{day}. That month gets invoices of its own, with its own supply date.",
    "Für %{month} ist noch etwas abzurechnen, und die Frist von 15 Tagen endete am %{day}. Dieser Monat erhält eigene Rechnungen mit eigenem Leistungsdatum.",
    "Il reste à facturer pour %{month}, et le délai de 15 jours a expiré le %{day}. Ce mois aura ses propres factures, avec sa date de prestation.",
    "Falta faturar trabalho de %{month}, e o prazo de 15 dias terminou a %{day}. Esse mês terá faturas próprias, com a sua data de prestação.",
  ],
  noRegisterEntry: [
    "Na fakturách bude chybět údaj o zápisu vaší firmy v rejstříku.",
    "Invoices will lack your company’s entry in the commercial register.",
    "Auf den Rechnungen wird der Registereintrag Ihrer Firma fehlen.",
    "Il manquera aux factures l’inscription de votre entreprise au registre.",
    "Faltará nas faturas o registo comercial da sua empresa.",
  ],
  noExemption: [
    "Služba %{name} má sazbu 0 %, ale neuvádí důvod osvobození od DPH.",
    "The service %{name} has a rate of 0%, but gives no reason for its exemption from VAT.",
    "Die Leistung %{name} hat den Satz 0 %, nennt aber keinen Grund der Steuerbefreiung.",
    "Le service %{name} est à 0 %, mais n’indique pas le motif de l’exonération.",
    "O serviço %{name} tem a taxa de 0 %, mas não indica o motivo da isenção.",
  ],
  owedBack: [
    "Zákazníci, kterým se vrací část vyfakturovaného: %{count}, celkem %{amount} bez DPH. Připraví se pro ně dobropisy.",
    "Customers who are owed a part of an invoice back: %{count}, with %{amount} without VAT. Their credit notes will be drafted.",
    "Kunden, denen ein Teil einer Rechnung zusteht: %{count}, zusammen %{amount} netto. Ihre Korrekturen werden entworfen.",
    "Clients à qui une partie d’une facture est due : %{count}, soit %{amount} HT. Leurs avoirs seront préparés.",
    "Clientes a quem é devida parte de uma fatura: %{count}, num total de %{amount} sem IVA. Serão preparadas notas de crédito.",
  ],
  discountWaits: [
    "%{name}: sleva je o %{amount} vyšší než to, co se za její měsíc fakturuje, a proto čeká.",
    "%{name}: a discount is %{amount} more than its month has to bill, so it waits.",
    "%{name}: Ein Rabatt übersteigt die Posten seines Monats um %{amount} und wartet daher.",
    "%{name} : une remise dépasse de %{amount} ce que son mois a à facturer, et reste en attente.",
    "%{name}: um desconto excede em %{amount} o que o seu mês tem a faturar, pelo que fica pendente.",
  ],
  show: ["Zobrazit", "Show", "Anzeigen", "Afficher", "Mostrar"],
  whoPaysVat: [
    "Zahraniční firma. Jak ji danit?",
    "A foreign business. How is it taxed?",
    "Ausländisches Unternehmen. Wie wird es besteuert?",
    "Entreprise étrangère. Comment la taxer ?",
    "Empresa estrangeira. Como é tributada?",
  ],
  dateForAll: [
    "Prázdné znamená datum z konceptu, jinak dnešek.",
    "If blank, each draft’s own date, or else today.",
    "Leer bedeutet das Datum des Entwurfs, sonst heute.",
    "Vide : la date du brouillon, sinon aujourd’hui.",
    "Em branco: a data do rascunho, ou então hoje.",
  ],
  getsNumber: [
    "Číslo %{number}, s datem %{day}",
    "Number %{number}, dated %{day}",
    "Nummer %{number}, mit Datum %{day}",
    "Numéro %{number}, en date du %{day}",
    "Número %{number}, com data de %{day}",
  ],
  getNumbers: [
    "Čísla %{first} až %{last} (%{count}), s datem %{day}",
    "Numbers %{first} to %{last} (%{count}), dated %{day}",
    "Nummern %{first} bis %{last} (%{count}), mit Datum %{day}",
    "Numéros %{first} à %{last} (%{count}), en date du %{day}",
    "Números %{first} a %{last} (%{count}), com data de %{day}",
  ],
  andOthers: [
    "%{names} a další (%{count})",
    "%{names} and %{count} more",
    "%{names} und %{count} weitere",
    "%{names} et %{count} autres",
    "%{names} e mais %{count}",
  ],
  set: ["Nastavit", "Set", "Festlegen", "Définir", "Definir"],
  handledInPart: [
    "Dokladů vyřízených do té doby: %{count}. Ostatní zůstaly, jak byly.",
    "Documents dealt with until then: %{count}. The others are as they were.",
    "Bis dahin bearbeitete Belege: %{count}. Die übrigen sind unverändert.",
    "Documents traités jusque-là : %{count}. Les autres sont inchangés.",
    "Documentos tratados até então: %{count}. Os restantes ficaram como estavam.",
  ],
});

messages("errors", {
  beforeSupply: [
    "Datum nesmí být dřívější než datum plnění.",
    "The date cannot come before the supply date.",
    "Das Datum darf nicht vor dem Leistungsdatum liegen.",
    "La date ne peut pas précéder celle de la prestation.",
    "A data não pode ser anterior à da prestação.",
  ],
  beforePreviousNumber: [
    "Předchozí číslo řady má pozdější datum vystavení.",
    "The previous number of the series has a later issue date.",
    "Die vorige Nummer der Serie hat ein späteres Rechnungsdatum.",
    "Le numéro précédent de la série a une date d’émission postérieure.",
    "O número anterior da série tem uma data de emissão posterior.",
  ],
  beforeCorrected: [
    "Dobropis nesmí být starší než faktura, kterou opravuje.",
    "A credit note cannot be older than the invoice that it corrects.",
    "Eine Korrektur darf nicht älter sein als ihre Rechnung.",
    "Un avoir ne peut pas précéder la facture qu’il corrige.",
    "Uma nota de crédito não pode ser anterior à fatura que corrige.",
  ],
  dueBeforeIssue: [
    "Splatnost je dřívější než datum vystavení.",
    "The due date comes before the issue date.",
    "Die Fälligkeit liegt vor dem Rechnungsdatum.",
    "L’échéance précède la date d’émission.",
    "O vencimento é anterior à data de emissão.",
  ],
  otherMonth: [
    "Datum plnění musí být v měsíci, za který se fakturuje.",
    "The supply date must be in the month that is billed.",
    "Das Leistungsdatum muss im abgerechneten Monat liegen.",
    "La date de prestation doit être dans le mois facturé.",
    "A data da prestação tem de ser do mês faturado.",
  ],
});

messages("problems", {
  CREDIT_TOO_LARGE: [
    "To je víc, než z faktury zbývá. Dobropisujte i její slevu, nebo celou fakturu.",
    "This is more than is left of the invoice. Credit its discount too, or the whole invoice.",
    "Das ist mehr, als von der Rechnung übrig ist. Korrigieren Sie auch den Rabatt oder die ganze Rechnung.",
    "C’est plus qu’il ne reste de la facture. Annulez aussi sa remise, ou toute la facture.",
    "É mais do que resta da fatura. Credite também o desconto, ou a fatura inteira.",
  ],
});
