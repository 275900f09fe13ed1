import { messages } from "../i18n/catalogue";

export const text = messages("driver", {
  stopOf: [
    "Zastávka %{number} z %{total}",
    "Stop %{number} of %{total}",
    "Stopp %{number} von %{total}",
    "Arrêt %{number} sur %{total}",
    "Paragem %{number} de %{total}",
  ],
  navigate: ["Navigovat", "Navigate", "Navigieren", "Y aller", "Navegar"],
  done: ["Hotovo", "Done", "Erledigt", "Fait", "Concluído"],
  problem: ["Problém", "Problem", "Problem", "Problème", "Problema"],
  whatHappened: ["Co se stalo?", "What happened?", "Was ist passiert?", "Que s’est-il passé ?", "O que aconteceu?"],
  undo: ["Vrátit zpět", "Undo", "Rückgängig", "Annuler", "Anular"],
  adjust: ["Upravit množství", "Adjust the quantity", "Menge ändern", "Modifier la quantité", "Ajustar a quantidade"],
  allDone: [
    "Na dnešek máte hotovo.",
    "That is all for today.",
    "Für heute ist alles erledigt.",
    "C’est tout pour aujourd’hui.",
    "Por hoje é tudo.",
  ],
  noWork: [
    "Na dnešek nemáte žádné svozy.",
    "You have no pickups today.",
    "Sie haben heute keine Abholungen.",
    "Vous n’avez aucune collecte aujourd’hui.",
    "Não tem recolhas hoje.",
  ],
  noPickups: ["Žádné svozy.", "No pickups.", "Keine Abholungen.", "Aucune collecte.", "Sem recolhas."],
  more: ["Zobrazit další", "Show more", "Mehr anzeigen", "Afficher plus", "Mostrar mais"],
});
