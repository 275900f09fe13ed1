import { bilingual } from "../widgets/bilingual";

export const text = bilingual("calendar", {
  create: ["Nová událost", "New event"],
  calendar: ["Kalendář", "Calendar"],
  allDay: ["Celý den", "All day"],
  endsTooEarly: ["Konec musí být po začátku.", "The end must be after the start."],
});

export const calendars = bilingual("calendar.names", {
  Business: ["Práce", "Business"],
  Holiday: ["Dovolená", "Holiday"],
  Personal: ["Osobní", "Personal"],
  Family: ["Rodina", "Family"],
  ETC: ["Ostatní", "Other"],
});
