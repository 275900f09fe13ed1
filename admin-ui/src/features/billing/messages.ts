import { messages } from "../../i18n/catalogue";

export const text = messages("charges", {
  list: ["Účtované položky", "Charges", "Kostenposten", "Montants dus", "Encargos"],
  empty: [
    "Položky vznikají z hotových svozů a z paušálů.",
    "Charges come from done pickups and monthly fees.",
    "Posten entstehen aus erledigten Abholungen und Pauschalen.",
    "Les montants naissent des collectes effectuées et des forfaits.",
    "Os encargos resultam de recolhas concluídas e mensalidades.",
  ],
  kind: ["Za co", "For", "Wofür", "Objet", "Referente a"],
  kinds: {
    service: ["Služba", "Service", "Leistung", "Service", "Serviço"],
    express: [
      "Příplatek za expres",
      "Express surcharge",
      "Expresszuschlag",
      "Supplément express",
      "Suplemento expresso",
    ],
    monthlyFee: ["Měsíční paušál", "Monthly fee", "Monatspauschale", "Forfait mensuel", "Mensalidade"],
  },
  unitPrice: ["Jednotková cena", "Unit price", "Einzelpreis", "Prix unitaire", "Preço unitário"],
  priceSource: ["Cena podle", "Price from", "Preis laut", "Prix selon", "Preço segundo"],
  sources: {
    using: ["Objednávka", "The order", "Bestellung", "La commande", "O pedido"],
    plan: ["Plán", "The plan", "Plan", "Le plan", "O plano"],
    offer: ["Smluvní cena", "The offer", "Sonderpreis", "L’offre", "A oferta"],
    list: ["Ceník", "The price list", "Preisliste", "Le tarif", "A tabela"],
    monthlyFee: [
      "V paušálu",
      "Covered by the fee",
      "In der Pauschale",
      "Compris dans le forfait",
      "Incluído na mensalidade",
    ],
    beforeBilling: [
      "Před začátkem účtování",
      "Before billing began",
      "Vor Abrechnungsbeginn",
      "Avant le début de facturation",
      "Antes do início da faturação",
    ],
  },
  amount: ["Částka bez DPH", "Amount without VAT", "Betrag netto", "Montant HT", "Valor sem IVA"],
  unpriced: ["Neoceněno", "Unpriced", "Ohne Preis", "Sans prix", "Sem preço"],
});
