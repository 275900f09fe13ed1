import { memo } from "react";
import type { Api } from "../../api/types";
import { plural, t } from "../../i18n/catalogue";
import { formatDuration, formatTime } from "../../i18n/format";
import { isOpen, notCarried, type Lane } from "./lanes";

// Less than these is within the error of the times.
export const DELAY_WORTH_SHOWING_S = 10 * 60;
export const OVERTIME_WORTH_SHOWING_S = 60;

interface Flag {
  text: string;
  tone: "error" | "warning" | "neutral";
}

const isLate = (visit: Api["TimelineVisit"]) => visit.lateS > 0;

export const lastReportOf = ({ at, name }: Api["LastReport"]) =>
  t("timeline.lastReport", { time: formatTime(at), place: name });

/** What a dispatcher should know of a truck without opening its row, the gravest first. */
function flagsOf({ driver, pickups, stops, sharesTruck }: Lane): Flag[] {
  if (!driver) return [];
  const { visits, overtimeS, delayS, isSilent, unroutedS } = driver.timeline;
  const lateCount = visits.filter(isLate).length;
  const notCarriedCount = notCarried(driver, pickups).length;
  const unroutedCount = stops.filter((stop) => !stop.id && stop.pickups.some(isOpen)).length;

  const flags: Flag[] = [];
  const add = (tone: Flag["tone"], text: string) => flags.push({ tone, text });
  if (driver.isAbsent) add("warning", t("dispatch.absent"));
  if (sharesTruck) add("error", t("dispatch.sharedTruck"));
  if (lateCount) add("error", plural("timeline.missesWindows", lateCount));
  if (overtimeS >= OVERTIME_WORTH_SHOWING_S)
    add("error", t("timeline.overtime", { time: formatDuration(overtimeS) }));
  if (notCarriedCount) add("warning", t("dispatch.notCarriedCount", { count: notCarriedCount }));
  if (isSilent) add("warning", t("timeline.silent"));
  else if (!flags.length && pickups.some(isOpen) && Math.abs(delayS) >= DELAY_WORTH_SHOWING_S)
    add("neutral", `${delayS > 0 ? "+" : "−"}${formatDuration(Math.abs(delayS))}`);
  if (unroutedCount && !visits.length) add("neutral", t("timeline.noRoute"));
  else if (unroutedS > 0) add("neutral", t("timeline.unrouted", { count: unroutedCount }));
  return flags;
}

/** It will miss a window or its shift, or has fallen silent. */
export function isAtRisk({ driver, pickups }: Lane) {
  if (!driver || !pickups.some(isOpen)) return false;
  const { visits, overtimeS, isSilent } = driver.timeline;
  return isSilent || overtimeS >= OVERTIME_WORTH_SHOWING_S || visits.some(isLate);
}

export const LaneStatus = memo(function LaneStatus({ lane }: { lane: Lane }) {
  const lastReport = lane.driver?.timeline.lastReport;
  return (
    <>
      {lastReport && (
        <span className="lane-seen" title={lastReportOf(lastReport)}>
          {`${formatTime(lastReport.at)} ${lastReport.name}`}
        </span>
      )}
      {flagsOf(lane).map(({ text, tone }) => (
        <span key={text} className={`lane-flag is-${tone}`} title={text}>
          {text}
        </span>
      ))}
    </>
  );
});
