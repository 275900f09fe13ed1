import { Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { Loaded, Section } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatDayWithWeekday, formatNumber } from "../../i18n/format";
import { OVERTIME_WORTH_SHOWING_S } from "../dispatch/LaneStatus";
import { Matters } from "./Matters";

function mattersOf({ date, unassigned, trucks }: Api["FleetOfDay"]) {
  const counts = {
    unassigned,
    absent: trucks.filter(({ isAbsent }) => isAbsent).length,
    unrouted: trucks.filter(({ hasRoute }) => !hasRoute).length,
    overtime: trucks.filter(({ overtimeS }) => overtimeS >= OVERTIME_WORTH_SHOWING_S).length,
    windows: trucks.reduce((sum, { missedWindows }) => sum + missedWindows, 0),
  };
  return Object.entries(counts).map(([name, count]) => ({
    label: t(`dashboard.nextDay.${name as keyof typeof counts}`),
    count,
    to: `/board?date=${date}`,
  }));
}

/** Whether the next day with any work is ready. */
export function NextDay() {
  return (
    <Section title={t("dashboard.nextDay.title")}>
      <Loaded query={useApi<Api["FleetOfDay"]>("dashboard/next")}>
        {(day) => (
          <>
            <Typography color="textSecondary" sx={{ mb: 0.5 }}>
              {dotted(
                formatDayWithWeekday(day.date),
                t("dashboard.nextDay.size", {
                  pickups: formatNumber(day.pickupCount),
                  drivers: day.trucks.length,
                }),
              )}
            </Typography>
            {day.pickupCount > 0 && (
              <Matters matters={mattersOf(day)} allWell={t("dashboard.nextDay.ready")} />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
