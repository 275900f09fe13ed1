import { Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { Tag, type Tone } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { formatDays, formatDayWithWeekday } from "../../i18n/format";

type Hire = Api["SkipHire"];

const TONES: Record<Hire["state"], Tone> = {
  ordered: "info",
  onSite: "success",
  toCollect: "warning",
  removed: "neutral",
  cancelled: "neutral",
};

export const isOnSite = ({ state }: Hire) => state === "onSite" || state === "toCollect";

export function HireStateTag({ state }: Pick<Hire, "state">) {
  return <Tag label={t(`skips.states.${state}`)} tone={TONES[state]} />;
}

export function StateAndNextJob({ hire }: { hire: Hire }) {
  return (
    <>
      <HireStateTag state={hire.state} />
      <Typography variant="caption" component="div" color="textSecondary">
        {hire.state !== "ordered" || hire.nextJob?.state === "failed" ? nextJobInWords(hire) : null}
      </Typography>
    </>
  );
}

/** The days since its last job. */
export function StandingFor({ hire }: { hire: Hire }) {
  const days = formatDays(hire.daysStanding ?? 0);
  if (!hire.isStandingTooLong) return days;
  return (
    <>
      <Tag label={days} tone="error" />
      <Typography variant="caption" component="div" color="error">
        {t("skips.tooLong")}
      </Typography>
    </>
  );
}

export function nextJobInWords({ nextJob }: Hire) {
  if (!nextJob) return null;
  const when = nextJob.state === "failed" ? t("states.failed") : formatDayWithWeekday(nextJob.date);
  return `${t(`skipJobs.actions.${nextJob.skipAction}`)}: ${when}`;
}
