import { bilingual } from "../widgets/bilingual";

export const text = bilingual("search", {
  Pages: ["Stránky", "Pages"],
  Files: ["Soubory", "Files"],
  Contacts: ["Kontakty", "Contacts"],
  film: ["Název filmu", "Film title"],
  rank: ["Pořadí v žebříčku: %{rank}", "Rank: %{rank}"],
});
