import { bilingual } from "../widgets/bilingual";

export const text = bilingual("shell", {
  notice: [
    "Ukázková data. Změny platí jen do obnovení stránky.",
    "Sample data. Changes last until you reload.",
  ],
  toProduct: ["Zpět do ASO", "Back to ASO"],
  toSamples: ["Zpět na ukázky", "Back to the samples"],
});

export const sections = bilingual("sections", {
  dashboards: ["Přehledy", "Dashboards"],
  apps: ["Aplikace", "Apps"],
  invoices: ["Faktury", "Invoices"],
  shop: ["E-shop", "Online shop"],
  users: ["Uživatelé", "Users"],
  pages: ["Stránky", "Pages"],
  login: ["Přihlašování", "Authentication"],
  misc: ["Různé", "Miscellaneous"],
  gallery: ["Galerie", "Gallery"],
});
