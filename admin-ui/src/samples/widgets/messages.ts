import { PAGES } from "../pages";
import { bilingual } from "./bilingual";

export const words = bilingual("words", {
  actions: ["Akce", "Actions"],
  address: ["Adresa", "Address"],
  company: ["Firma", "Company"],
  country: ["Země", "Country"],
  description: ["Popis", "Description"],
  dueDate: ["Termín", "Due date"],
  next: ["Další", "Next"],
  previous: ["Předchozí", "Previous"],
  role: ["Role", "Role"],
  send: ["Odeslat", "Send"],
  sortBy: ["Řazení", "Sort by"],
  status: ["Stav", "Status"],
  tags: ["Štítky", "Tags"],
  total: ["Celkem", "Total"],
  untilReload: [
    "Záznam zmizí z ukázky, dokud stránku znovu nenačtete.",
    "It leaves the samples until you reload.",
  ],
  username: ["Uživatelské jméno", "Username"],
  website: ["Web", "Website"],
});

/** By link. */
export const titles = bilingual(
  "titles",
  Object.fromEntries(PAGES.map(([link, , cs, en]): [string, [string, string]] => [link, [cs, en]])),
);
