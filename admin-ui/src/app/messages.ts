import { messages } from "../i18n/catalogue";

export const text = messages("app", {
  people: ["Osoby", "People", "Personen", "Personnes", "Pessoas"],
  settings: ["Nastavení", "Settings", "Einstellungen", "Paramètres", "Definições"],
  menu: ["Menu", "Menu", "Menü", "Menu", "Menu"],
  toggleMenu: [
    "Sbalit nebo rozbalit menu",
    "Collapse or expand the menu",
    "Menü ein- oder ausklappen",
    "Réduire ou déployer le menu",
    "Recolher ou expandir o menu",
  ],
  operations: ["Provoz", "Operations", "Betrieb", "Exploitation", "Operação"],
  costs: [
    "Čerpání za 12 měsíců",
    "Costs of 12 months",
    "Kosten in 12 Monaten",
    "Coûts sur 12 mois",
    "Custos de 12 meses",
  ],
  notFound: [
    "Taková stránka neexistuje.",
    "There is no such page.",
    "Diese Seite gibt es nicht.",
    "Cette page n’existe pas.",
    "Esta página não existe.",
  ],
  crashed: [
    "Stránku se nepodařilo zobrazit. Zkuste ji načíst znovu.",
    "The page could not be shown. Try loading it again.",
    "Die Seite konnte nicht angezeigt werden. Laden Sie sie neu.",
    "La page n’a pas pu s’afficher. Rechargez-la.",
    "Não foi possível mostrar a página. Recarregue-a.",
  ],
});
