import { bilingual } from "../widgets/bilingual";

export const text = bilingual("invoices", {
  create: ["Nová faktura", "New invoice"],
  numbered: ["Faktura %{number}", "Invoice %{number}"],
  number: ["Číslo", "Number"],
  client: ["Odběratel", "Client"],
  issued: ["Vystaveno", "Issued"],
  due: ["Splatnost", "Due"],
  balance: ["Zbývá uhradit", "Balance"],
  payment: ["Platební údaje", "Payment details"],
  bank: ["Banka", "Bank"],
  iban: ["IBAN", "IBAN"],
  swift: ["SWIFT", "SWIFT"],
  print: ["Tisk", "Print"],
});

export const statuses = bilingual("invoices.statuses", {
  Paid: ["Zaplacená", "Paid"],
  Downloaded: ["Stažená", "Downloaded"],
  Sent: ["Odeslaná", "Sent"],
  Draft: ["Koncept", "Draft"],
  "Partial Payment": ["Částečně zaplacená", "Partial payment"],
  "Past Due": ["Po splatnosti", "Past due"],
});
