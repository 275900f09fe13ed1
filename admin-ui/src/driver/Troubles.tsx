import { t } from "../i18n/catalogue";
import { isSafe, type Entry } from "./outbox";
import { whatOf } from "./whatOf";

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
            {`${t(entry.isReported ? "troubles.photoRefused" : "troubles.refused", about(entry))} ${entry.refusal}`}
            <button className="button" onClick={() => onDiscard(entry)}>
              {t("common.close")}
            </button>
          </div>
        ))}
      {waiting
        .filter(reasonOf)
        .slice(0, STUCK_SHOWN)
        .map((entry) => (
          <div key={entry.key} className="callout stuck" role="alert">
            <p>{`${t("troubles.stuck", about(entry))} ${reasonOf(entry)}`}</p>
            <button className="button" onClick={onRetry}>
              {t("common.retry")}
            </button>
            <button
              className="button"
              onClick={() => confirm(t("troubles.discardIt")) && onDiscard(entry)}
            >
              {t("troubles.discard")}
            </button>
          </div>
        ))}
      {!waiting.every(isSafe) && (
        <div className="callout" role="alert">
          {t("troubles.unsaved")}
        </div>
      )}
    </>
  );
}
