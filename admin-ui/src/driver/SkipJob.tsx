import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";

type Job = Api["StopPickup"];

export const bringsSkip = ({ skipAction }: Job) =>
  skipAction === "deliver" || skipAction === "exchange";

/** What to bring and what to take, readable from the driver's seat. */
export function SkipJob({ job }: { job: Job }) {
  const { skipAction, service, state, skipNumber, numberOnSite } = job;
  const numbered = (number: string | null) => number && <b>{t("skipJobs.numbered", { number })}</b>;
  // After an exchange, the number on site is the new skip's.
  const taken = state === "done" && bringsSkip(job) ? null : numberOnSite;
  return (
    <div className="skip">
      <strong>{t(`skipJobs.actions.${skipAction!}`)}</strong>
      {bringsSkip(job) && (
        <p>
          <span>{`↓ ${t("skipCard.bring")}`}</span>
          {service.name}
          {numbered(skipNumber)}
        </p>
      )}
      {skipAction !== "deliver" && (
        <p>
          <span>{`↑ ${t("skipCard.take")}`}</span>
          {service.name}
          {numbered(taken)}
        </p>
      )}
      {skipAction === "empty" && (
        <p>
          <span>{`↓ ${t("skipCard.bringBack")}`}</span>
        </p>
      )}
    </div>
  );
}
