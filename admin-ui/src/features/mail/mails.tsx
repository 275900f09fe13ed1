import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { messages, t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";

const text = messages("mails", {
  list: ["Odeslaná pošta", "Outgoing mail", "Postausgang", "Courrier sortant", "Correio enviado"],
  empty: [
    "Zatím nic. Pošta odchází, jen když je nastaveno ASO_SMTP_URL.",
    "Nothing yet. Mail is sent only when ASO_SMTP_URL is set.",
    "Noch nichts. Post wird nur gesendet, wenn ASO_SMTP_URL gesetzt ist.",
    "Rien pour l’instant. Le courrier ne part que si ASO_SMTP_URL est défini.",
    "Ainda nada. O correio só é enviado com ASO_SMTP_URL definido.",
  ],
  subject: ["Předmět", "Subject", "Betreff", "Objet", "Assunto"],
  status: ["Stav", "Status", "Status", "État", "Estado"],
  statuses: {
    waiting: ["Čeká", "Waiting", "Wartet", "En attente", "Em espera"],
    sent: ["Odesláno", "Sent", "Gesendet", "Envoyé", "Enviado"],
    failed: ["Neodesláno", "Failed", "Fehlgeschlagen", "Échec", "Falhou"],
  },
  error: ["Poslední chyba", "Last error", "Letzter Fehler", "Dernière erreur", "Último erro"],
});

const TONES = { waiting: "warning", sent: "success", failed: "error" } as const;
const f = fieldKinds<Api["Mail"]>();
const status = f.choice("status", text.status, text.statuses, {
  show: (mail) => <Tag label={t(text.statuses[mail.status])} tone={TONES[mail.status]} />,
});
const fields = [
  f.instant("createdAt", common.date),
  f.text("recipient", common.email),
  f.text("subject", text.subject),
  status,
  f.note("error", text.error),
];

export const mails: Descriptor<Api["Mail"]> = {
  name: "mails",
  labels: { list: text.list, empty: text.empty },
  titleOf: (mail) => mail.subject,
  sort: { field: "createdAt", order: "DESC" },
  columns: fields,
  mainFilters: [status],
  sections: [{ fields }],
};
