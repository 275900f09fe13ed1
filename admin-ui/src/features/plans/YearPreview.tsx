import { Alert, Box, Stack, Typography } from "@mui/material";
import { useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import { plural, t } from "../../i18n/catalogue";
import { monthStart } from "../../i18n/days";
import { formatDay, formatDayWithWeekday, formatMonth } from "../../i18n/format";
import { scheduleIn, usePreview } from "./usePreview";

export function YearPreview({ record: plan }: { record?: Api["ServicePlan"] }) {
  const values = useWatch();
  const { fromDate, preview: data } = usePreview(plan, scheduleIn(values, plan));
  const isOnCall = !values.rules.length && !data?.dates.length;
  if (!data || isOnCall) return null;

  const months = Array.from({ length: 12 }, (_, later) => monthStart(fromDate, later).slice(0, 7));
  return (
    <Stack spacing={1.5} sx={{ mt: 2.5 }}>
      <Typography variant="h3">
        {t("plans.preview", { pickups: plural("common.pickupCount", data.dates.length) })}
      </Typography>
      {data.warnings.map(({ code, from, to }) => (
        <Alert key={from} severity="warning">
          {t(`plans.${code}`, { from: formatDay(from), to: formatDay(to) })}
        </Alert>
      ))}
      <Box
        sx={{
          display: "grid",
          gap: 1.5,
          gridTemplateColumns: "repeat(auto-fill, minmax(144px, 1fr))",
        }}
      >
        {months.map((month) => (
          <div key={month}>
            <Typography variant="caption" color="textSecondary">
              {formatMonth(month)}
            </Typography>
            <Box
              sx={{
                display: "flex",
                flexWrap: "wrap",
                gap: "3px",
                minHeight: 22,
                "& time": {
                  width: 24,
                  borderRadius: 0.5,
                  bgcolor: "action.selected",
                  fontSize: 12,
                  lineHeight: "22px",
                  textAlign: "center",
                },
              }}
            >
              {data.dates
                .filter((day) => day.startsWith(month))
                .map((day) => (
                  <time key={day} dateTime={day} title={formatDayWithWeekday(day)}>
                    {Number(day.slice(8))}
                  </time>
                ))}
            </Box>
          </div>
        ))}
      </Box>
    </Stack>
  );
}
