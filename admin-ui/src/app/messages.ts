import { messages } from "../i18n/catalogue";

export const text = messages("app", {
  people: ["Osoby", "People", "Personen", "Personnes", "Pessoas"],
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
  search: [
    "Hledat všude (Ctrl+K)",
    "Search everything (Ctrl+K)",
    "Überall suchen (Strg+K)",
    "Rechercher partout (Ctrl+K)",
    "Pesquisar tudo (Ctrl+K)",
  ],
  nothingFound: ["Nic jsme nenašli.", "Nothing was found.", "Nichts gefunden.", "Aucun résultat.", "Nada encontrado."],
  pages: ["Stránky", "Pages", "Seiten", "Pages", "Páginas"],
  bookmarks: ["Záložky", "Bookmarks", "Lesezeichen", "Favoris", "Marcadores"],
  bookmark: [
    "Přidat tuto stránku do záložek",
    "Bookmark this page",
    "Diese Seite merken",
    "Ajouter cette page aux favoris",
    "Marcar esta página",
  ],
  unbookmark: [
    "Odebrat tuto stránku ze záložek",
    "Remove this page’s bookmark",
    "Lesezeichen dieser Seite entfernen",
    "Retirer cette page des favoris",
    "Remover o marcador desta página",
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
