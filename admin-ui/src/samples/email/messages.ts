import { bilingual } from "../widgets/bilingual";

export const text = bilingual("email", {
  compose: ["Napsat e-mail", "Compose"],
  to: ["Komu", "To"],
  cc: ["Kopie", "Cc"],
  subject: ["Předmět", "Subject"],
  message: ["Zpráva", "Message"],
  reply: ["Odpovědět", "Reply"],
  star: ["Hvězdička", "Star"],
  select: ["Vybrat", "Select"],
  selectAll: ["Vybrat vše", "Select all"],
  toTrash: ["Přesunout do koše", "Move to trash"],
  move: ["Přesunout do složky", "Move to a folder"],
  label: ["Přidat nebo odebrat štítek", "Add or remove a label"],
  mark: ["Označit", "Mark"],
  empty: ["Tady žádné e-maily nejsou.", "There is no mail here."],
});

export const marks = bilingual("email.marks", {
  read: ["Jako přečtené", "As read"],
  unread: ["Jako nepřečtené", "As unread"],
  starred: ["Hvězdičkou", "With a star"],
  unstarred: ["Bez hvězdičky", "Without a star"],
});

export const folders = bilingual("email.folders", {
  inbox: ["Doručené", "Inbox"],
  sent: ["Odeslané", "Sent"],
  draft: ["Koncepty", "Drafts"],
  starred: ["S hvězdičkou", "Starred"],
  spam: ["Spam", "Spam"],
  trash: ["Koš", "Trash"],
});

export const labels = bilingual("email.labels", {
  personal: ["Osobní", "Personal"],
  company: ["Firemní", "Company"],
  important: ["Důležité", "Important"],
  private: ["Soukromé", "Private"],
});
