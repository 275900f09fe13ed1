import { messages } from "../../i18n/catalogue";

export const text = messages("complaints", {
  list: ["Reklamace", "Complaints", "Reklamationen", "Réclamations", "Reclamações"],
  empty: [
    "Žádné reklamace. Podávají se u konkrétního svozu.",
    "No complaints. They are made from a pickup’s page.",
    "Keine Reklamationen. Sie werden bei der Abholung eingereicht.",
    "Aucune réclamation. Elles se font depuis la page d’une collecte.",
    "Sem reclamações. Fazem-se na página de uma recolha.",
  ],
  complain: ["Reklamovat", "Report a problem", "Reklamieren", "Signaler un problème", "Reclamar"],
  complained: ["Reklamováno", "Reported", "Reklamiert", "Signalé", "Reclamado"],
  received: [
    "Reklamaci jsme přijali. Odpověď najdete v Reklamacích.",
    "We have your complaint. The answer will be under Complaints.",
    "Ihre Reklamation ist eingegangen. Die Antwort steht dann unter Reklamationen.",
    "Votre réclamation est reçue. La réponse figurera sous Réclamations.",
    "Recebemos a reclamação. A resposta ficará em Reclamações.",
  ],
  kind: [
    "Co se stalo",
    "What happened",
    "Was ist passiert",
    "Ce qui s’est passé",
    "O que aconteceu",
  ],
  kinds: {
    missed: [
      "Nepřijeli jste",
      "You did not come",
      "Nicht abgeholt",
      "Vous n’êtes pas passés",
      "Não vieram",
    ],
    bad: [
      "Svoz nebyl v pořádku",
      "It was badly done",
      "Mangelhaft ausgeführt",
      "Collecte mal faite",
      "Recolha mal feita",
    ],
  },
  description: ["Popis", "Description", "Beschreibung", "Description", "Descrição"],
  answer: ["Odpověď", "Answer", "Antwort", "Réponse", "Resposta"],
  reply: ["Odpovědět", "Reply", "Antworten", "Répondre", "Responder"],
  isResolved: ["Vyřízeno", "Resolved", "Erledigt", "Résolue", "Resolvida"],
  repeat: [
    "Svoz zdarma",
    "Free repeat visit",
    "Kostenlose Nachholung",
    "Passage gratuit",
    "Recolha gratuita",
  ],
  goes: [
    "Reklamace zmizí i zákazníkovi.",
    "The customer will no longer see it either.",
    "Auch der Kunde sieht sie dann nicht mehr.",
    "Le client ne la verra plus non plus.",
    "O cliente também deixa de a ver.",
  ],
});
