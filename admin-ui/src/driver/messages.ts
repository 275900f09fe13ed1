import { messages } from "../i18n/catalogue";

export const faults = messages("problems", {
  LOST: [
    "V telefonu se nezachovalo.",
    "The phone did not keep it.",
    "Das Telefon hat sie nicht behalten.",
    "Le téléphone ne l’a pas conservé.",
    "O telemóvel não o guardou.",
  ],
});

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
  whatHappened: [
    "Co se stalo?",
    "What happened?",
    "Was ist passiert?",
    "Que s’est-il passé ?",
    "O que aconteceu?",
  ],
  undo: ["Vrátit zpět", "Undo", "Rückgängig", "Annuler", "Anular"],
  adjust: [
    "Množství, poznámka, fotka",
    "Quantity, note, photo",
    "Menge, Notiz, Foto",
    "Quantité, note, photo",
    "Quantidade, nota, foto",
  ],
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
  waiting: [
    "Neodesláno: %{count}",
    "Unsent: %{count}",
    "Ungesendet: %{count}",
    "En attente : %{count}",
    "Por enviar: %{count}",
  ],
  offline: ["Bez spojení", "No connection", "Keine Verbindung", "Hors ligne", "Sem ligação"],
  numberUsed: [
    "Lístek s tímto číslem už je zapsaný.",
    "A ticket with this number is already entered.",
    "Ein Schein mit dieser Nummer ist schon erfasst.",
    "Un ticket avec ce numéro est déjà saisi.",
    "Já foi registado um talão com este número.",
  ],
  held: ["Ke kontrole", "Needs review", "Zu prüfen", "À vérifier", "Por rever"],
  routeIsCurrent: [
    "Trasa níže už je aktuální.",
    "The route below is already up to date.",
    "Die Route unten ist schon aktuell.",
    "La tournée ci-dessous est déjà à jour.",
    "A rota abaixo já está atualizada.",
  ],
  navigator: [
    "Navigace",
    "Navigation app",
    "Navigations-App",
    "Application de navigation",
    "Aplicação de navegação",
  ],
  laterLegs: [
    "Další úseky trasy",
    "Later legs of the route",
    "Weitere Abschnitte",
    "Tronçons suivants",
    "Troços seguintes",
  ],
  map: ["Mapa", "Map", "Karte", "Carte", "Mapa"],
  weighing: [
    "Vážní lístek",
    "Weighing ticket",
    "Wiegeschein",
    "Ticket de pesée",
    "Talão de pesagem",
  ],
});
