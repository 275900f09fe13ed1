import { bilingual } from "../widgets/bilingual";

export const text = bilingual("todo", {
  create: ["Nový úkol", "New task"],
  assignee: ["Řešitel", "Assignee"],
  isCompleted: ["Hotovo", "Completed"],
  isImportant: ["Důležitý", "Important"],
  empty: ["Tady žádné úkoly nejsou.", "There are no tasks here."],
});

export const filters = bilingual("todo.filters", {
  active: ["Moje úkoly", "My tasks"],
  important: ["Důležité", "Important"],
  completed: ["Dokončené", "Completed"],
  deleted: ["Smazané", "Deleted"],
});

export const orders = bilingual("todo.orders", {
  latest: ["Nejnovější", "Latest"],
  "title-asc": ["Název A–Z", "Title A–Z"],
  "title-desc": ["Název Z–A", "Title Z–A"],
  assignee: ["Řešitel", "Assignee"],
  "due-date": ["Termín", "Due date"],
});

export const tags = bilingual("todo.tags", {
  team: ["Tým", "Team"],
  low: ["Nízká", "Low"],
  medium: ["Střední", "Medium"],
  high: ["Vysoká", "High"],
  update: ["Aktualizace", "Update"],
});
