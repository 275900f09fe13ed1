import { Alert, Box, Stack, Typography } from "@mui/material";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useWatch } from "react-hook-form";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { plural, t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { monthEnd, monthStart } from "../../i18n/days";
import { formatDay, formatDayWithWeekday, formatMonth } from "../../i18n/format";
import { text } from "./messages";
import { isComplete, type Rule } from "./rules";

export function YearPreview() {
  const { rules, validFrom, validTo, effectiveFrom, pauses, serviceId, pickupPlaceId } = useWatch();
  const fromDate: string = [today(), validFrom, effectiveFrom]
    .filter((day) => /^20\d\d-/.test(day))
    .sort()
    .at(-1);
  const whole = (pauses as Api["Pause"][]).filter(({ from, to }) => from && from <= to);
  const plan = {
    rules,
    validFrom: validFrom || null,
    validTo: validTo || null,
    pauses: whole,
    serviceId,
    pickupPlaceId,
  };
  const body = { ...plan, fromDate, toDate: monthEnd(fromDate, 11) };
  const enabled = rules.length > 0 && (rules as Rule[]).every(isComplete);
  const { data } = useQuery({
    queryKey: ["preview", body],
    queryFn: () => post<Api["Preview"]>("servicePlans/preview", body),
    placeholderData: keepPreviousData,
    enabled,
  });
  if (!enabled || !data) return null;

  const months = Array.from({ length: 12 }, (_, later) => monthStart(fromDate, later).slice(0, 7));
  return (
    <Stack spacing={1.5} sx={{ mt: 2.5 }}>
      <Typography variant="h3">
        {t(text.preview, { pickups: plural(common.pickupCount, data.dates.length) })}
      </Typography>
      {data.warnings.map(({ from, to }) => (
        <Alert key={from} severity="warning">
          {t(text.week53Gap, { from: formatDay(from), to: formatDay(to) })}
        </Alert>
      ))}
      <Box sx={{ display: "grid", gap: 1.5, gridTemplateColumns: "repeat(auto-fill, minmax(144px, 1fr))" }}>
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
