import { bilingual } from "../widgets/bilingual";

export const text = bilingual("chat", {
  chats: ["Konverzace", "Chats"],
  contacts: ["Kontakty", "Contacts"],
  message: ["Zpráva", "Message"],
  noMessages: ["Zatím jste si nepsali.", "You have not written to each other yet."],
});

export const statuses = bilingual("chat.statuses", {
  online: ["Online", "Online"],
  offline: ["Offline", "Offline"],
  busy: ["Nerušit", "Busy"],
  away: ["Pryč", "Away"],
});
