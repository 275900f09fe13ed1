import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { dotted } from "../i18n/format";

type Job = Api["StopPickup"];

export const bringsSkip = ({ skipAction }: Job) =>
  skipAction === "deliver" || skipAction === "exchange";

/** What to bring and what to take, readable from the driver's seat. */
export function SkipJob({ job }: { job: Job }) {
  const { skipAction, service, state, skipNumber, numberOnSite } = job;
  const numbered = (number: string | null) => number && t("skipJobs.numbered", { number });
  // After an exchange, the number on site is the new skip's.
  const taken = state === "done" && bringsSkip(job) ? null : numberOnSite;
  return (
    <div className="skip">
      <strong>{t(`skipJobs.actions.${skipAction!}`)}</strong>
      {bringsSkip(job) && (
        <p>
          <span>{`↓ ${t("skipCard.bring")}`}</span>
          {dotted(service.name, numbered(skipNumber))}
        </p>
      )}
      {skipAction !== "deliver" && (
        <p>
          <span>{`↑ ${t("skipCard.take")}`}</span>
          {dotted(service.name, numbered(taken))}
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
