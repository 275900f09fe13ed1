import { messages, t } from "../i18n/catalogue";
import { common } from "../i18n/common";
import { isSafe, type Entry } from "./outbox";
import { whatOf } from "./whatOf";

const own = messages("troubles", {
  refused: [
    "%{place}: hlášení „%{state}“ nebylo přijato.",
    "%{place}: the report “%{state}” was refused.",
    "%{place}: Die Meldung „%{state}“ wurde abgelehnt.",
    "%{place} : le rapport « %{state} » a été refusé.",
    "%{place}: o registo «%{state}» foi recusado.",
  ],
  stuck: [
    "%{place}: hlášení „%{state}“ se nedaří odeslat.",
    "%{place}: the report “%{state}” cannot be sent yet.",
    "%{place}: Die Meldung „%{state}“ lässt sich nicht senden.",
    "%{place} : le rapport « %{state} » ne part pas.",
    "%{place}: o registo «%{state}» não foi enviado.",
  ],
  discard: ["Zahodit", "Discard", "Verwerfen", "Abandonner", "Descartar"],
  discardIt: [
    "Kancelář to pak nedostane. Zahodit?",
    "The office will not get it. Discard?",
    "Das Büro erhält es dann nicht. Verwerfen?",
    "Le bureau ne le recevra pas. Abandonner ?",
    "O escritório não o vai receber. Descartar?",
  ],
  unsaved: [
    "Telefon nemůže vše uložit. Nezavírejte stránku, dokud se hlášení neodešlou.",
    "The phone cannot store everything. Keep the page open until all is sent.",
    "Das Telefon kann nicht alles speichern. Lassen Sie die Seite offen, bis alles gesendet ist.",
    "Le téléphone ne peut pas tout stocker. Gardez la page ouverte jusqu’à l’envoi.",
    "O telemóvel não consegue guardar tudo. Mantenha a página aberta até ao envio.",
  ],
});

// A server that fails every report must not push the next stop off the screen.
const STUCK_SHOWN = 2;

interface Props {
  entries: Entry[];
  reasonOf(entry: Entry): string | undefined;
  onRetry(): void;
  onDiscard(entry: Entry): void;
}

/** The entries that were refused, that keep failing, or that the phone could not store. */
export default function Troubles({ entries, reasonOf, onRetry, onDiscard }: Props) {
  const waiting = entries.filter((entry) => !entry.refusal);
  const about = (entry: Entry) => ({ place: entry.place, state: whatOf(entry) });
  return (
    <>
      {entries
        .filter((entry) => entry.refusal)
        .map((entry) => (
          <div key={entry.key} className="callout" role="alert">
            {`${t(own.refused, about(entry))} ${entry.refusal}`}
            <button className="button" onClick={() => onDiscard(entry)}>
              {t(common.close)}
            </button>
          </div>
        ))}
      {waiting
        .filter(reasonOf)
        .slice(0, STUCK_SHOWN)
        .map((entry) => (
          <div key={entry.key} className="callout stuck" role="alert">
            <p>{`${t(own.stuck, about(entry))} ${reasonOf(entry)}`}</p>
            <button className="button" onClick={onRetry}>
              {t(common.retry)}
            </button>
            <button
              className="button"
              onClick={() => confirm(t(own.discardIt)) && onDiscard(entry)}
            >
              {t(own.discard)}
            </button>
          </div>
        ))}
      {!waiting.every(isSafe) && (
        <div className="callout" role="alert">
          {t(own.unsaved)}
        </div>
      )}
    </>
  );
}
