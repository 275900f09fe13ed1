import { messages } from "../../i18n/catalogue";

export const text = messages("feedback", {
  list: [
    "Hlášení chyb",
    "Bug reports",
    "Fehlermeldungen",
    "Signalements d’erreur",
    "Relatórios de erros",
  ],
  empty: [
    "Nikdo zatím žádnou chybu nenahlásil.",
    "Nobody has reported a bug.",
    "Niemand hat einen Fehler gemeldet.",
    "Personne n’a signalé d’erreur.",
    "Ninguém comunicou nenhum erro.",
  ],
  report: [
    "Nahlásit chybu",
    "Report a bug",
    "Fehler melden",
    "Signaler une erreur",
    "Comunicar um erro",
  ],
  description: [
    "Co se stalo a co jste čekali?",
    "What happened, and what did you expect?",
    "Was ist passiert, und was hatten Sie erwartet?",
    "Que s’est-il passé, et qu’attendiez-vous ?",
    "O que aconteceu e o que esperava?",
  ],
  thanks: [
    "Hlášení je uloženo v Nastavení.",
    "The report is stored under Settings.",
    "Die Meldung liegt unter Einstellungen.",
    "Le signalement est enregistré dans les Paramètres.",
    "O relatório ficou guardado nas Definições.",
  ],
  page: ["Stránka", "Page", "Seite", "Page", "Página"],
  author: ["Nahlásil(a)", "Reported by", "Gemeldet von", "Signalé par", "Comunicado por"],
  isResolved: ["Vyřešeno", "Resolved", "Gelöst", "Résolu", "Resolvido"],
  goes: [
    "Hlášení se smaže natrvalo.",
    "The report is deleted for good.",
    "Die Meldung wird endgültig gelöscht.",
    "Le signalement sera supprimé définitivement.",
    "O relatório é eliminado definitivamente.",
  ],
});
