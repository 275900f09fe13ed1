import { useState } from "react";
import type { Api } from "../api/types";
import { keysIn, t } from "../i18n/catalogue";
import { serviceOf } from "../ui/stops";
import type { Report } from "./outbox";
import { PhotoInput } from "./PhotoInput";

interface Props {
  name: string;
  open: Api["StopPickup"][];
  isBusy: boolean;
  onReport(reports: Report[]): void;
  onBack(): void;
}

/** Which of a stop's open pickups failed, and why. */
export function ProblemCard({ name, open, isBusy, onReport, onBack }: Props) {
  const [skipped, setSkipped] = useState<number[]>([]);
  const [photo, setPhoto] = useState<File>();
  const [remark, setRemark] = useState("");
  const affected = open.filter(({ id }) => !skipped.includes(id));
  const fail = (reason: string) =>
    onReport(
      affected.map(({ id }) => ({ id, state: "failed", reason, note: remark || undefined, photo })),
    );
  return (
    <section className={isBusy ? "stop fresh" : "stop"}>
      <p className="muted">{name}</p>
      <h2>{t("driver.whatHappened")}</h2>
      {open.length > 1 &&
        open.map(({ id, ...pickup }) => (
          <label key={id} className="choice">
            <input
              type="checkbox"
              checked={!skipped.includes(id)}
              onChange={(event) =>
                setSkipped(
                  event.target.checked ? skipped.filter((other) => other !== id) : [...skipped, id],
                )
              }
            />
            {serviceOf(pickup)}
          </label>
        ))}
      <PhotoInput photo={photo} onChange={setPhoto} />
      <label className="field">
        {t("common.note")}
        <input value={remark} maxLength={2000} onChange={({ target }) => setRemark(target.value)} />
      </label>
      <div className="actions">
        {Object.entries(keysIn("reasons")).map(([reason, label]) => (
          <button
            key={reason}
            className="button"
            disabled={isBusy || !affected.length}
            onClick={() => fail(reason)}
          >
            {t(label)}
          </button>
        ))}
        <button className="button wide" disabled={isBusy} onClick={onBack}>
          {t("common.back")}
        </button>
      </div>
    </section>
  );
}
