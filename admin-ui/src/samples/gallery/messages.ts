import { bilingual } from "../widgets/bilingual";

export const text = bilingual("gallery", {
  pangram: [
    "Příliš žluťoučký kůň úpěl ďábelské ódy.",
    "The quick brown fox jumps over the lazy dog.",
  ],
  buttons: ["Tlačítka a dialogy", "Buttons and dialogs"],
  alerts: ["Upozornění", "Alerts"],
  toast: ["Zobrazit zprávu", "Show a toast"],
  dialog: ["Otevřít dialog", "Open a dialog"],
  autocomplete: ["Našeptávač", "Autocomplete"],
  upload: ["Výběr souboru", "Choosing a file"],
  dropHint: [
    "Přetáhněte sem soubor. Nikam se neodešle.",
    "Drop a file here. It is not sent anywhere.",
  ],
  column: ["Sloupec %{number}", "Column %{number}"],
  employees: ["Zaměstnanci", "Employees"],
  post: ["Pozice", "Post"],
  age: ["Věk", "Age"],
  salary: ["Mzda", "Salary"],
  start: ["Nástup", "Start date"],
  payroll: ["Mzdy celkem", "Payroll"],
  averageAge: ["Průměrný věk", "Average age"],
});

export const tones = bilingual("gallery.tones", {
  success: ["Úspěch", "Success"],
  info: ["Informace", "Information"],
  warning: ["Varování", "Warning"],
  error: ["Chyba", "Error"],
});
