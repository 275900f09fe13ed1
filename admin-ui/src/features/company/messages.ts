import { messages } from "../../i18n/catalogue";

export const text = messages("company", {
  security: ["Zabezpečení", "Security", "Sicherheit", "Sécurité", "Segurança"],
  totpRequired: [
    "Vyžadovat kód z aplikace",
    "Require a code from an app",
    "Code aus einer App verlangen",
    "Exiger un code d’application",
    "Exigir um código de aplicação",
  ],
  totpHint: [
    "Kdo ho nemá, bude do 15 minut odhlášen a nastaví si ho při přihlášení.",
    "Whoever lacks one is logged out within 15 minutes, and sets it up on logging in.",
    "Wer keinen hat, wird binnen 15 Minuten abgemeldet und richtet ihn bei der Anmeldung ein.",
    "Qui n’en a pas est déconnecté sous 15 minutes et le configure à la connexion.",
    "Quem não o tiver perde a sessão em 15 minutos e configura-o ao entrar.",
  ],
  totpFor: {
    nobody: ["Od nikoho", "Of nobody", "Von niemandem", "De personne", "De ninguém"],
    admins: [
      "Od administrátorů",
      "Of administrators",
      "Von Administratoren",
      "Des administrateurs",
      "Dos administradores",
    ],
    everyone: ["Od všech", "Of everyone", "Von allen", "De tous", "De todos"],
  },
  prefixHint: [
    "FV dá FV20270001. Rok jinam umístí {yyyy} nebo {yy}.",
    "FV gives FV20270001. {yyyy} or {yy} puts the year elsewhere.",
    "FV ergibt FV20270001. {yyyy} oder {yy} setzt das Jahr anderswo.",
    "FV donne FV20270001. {yyyy} ou {yy} place l’année ailleurs.",
    "FV dá FV20270001. {yyyy} ou {yy} põe o ano noutro sítio.",
  ],
  title: ["Naše firma", "Our company", "Unsere Firma", "Notre entreprise", "A nossa empresa"],
  invoicing: ["Fakturace", "Invoicing", "Rechnungsstellung", "Facturation", "Faturação"],
  iban: ["IBAN", "IBAN", "IBAN", "IBAN", "IBAN"],
  isVatPayer: [
    "Jsme plátci DPH",
    "We pay VAT",
    "Wir sind umsatzsteuerpflichtig",
    "Nous sommes assujettis à la TVA",
    "Somos sujeitos a IVA",
  ],
  invoicePrefix: [
    "Předpona čísla faktury",
    "Invoice number prefix",
    "Präfix der Rechnungsnummer",
    "Préfixe des numéros de facture",
    "Prefixo do número da fatura",
  ],
  nextInvoiceNumber: [
    "Číslo příští faktury",
    "Next invoice number",
    "Nächste Rechnungsnummer",
    "Prochain numéro de facture",
    "Número da próxima fatura",
  ],
});
