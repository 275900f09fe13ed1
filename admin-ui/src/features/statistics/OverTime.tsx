import { useTheme } from "@mui/material";
import { BarChart } from "@mui/x-charts/BarChart";
import { useNavigate } from "react-router";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Empty, Loaded, Section } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDayOfYear, formatMoney, formatMonth, formatNumber } from "../../i18n/format";
import type { PeriodFilter } from "./PeriodBar";
import { bucketsOf, periodBefore, type Period } from "./periods";

type Day = Api["DayTotal"];

const costIn = (days: Day[], { fromDate, toDate }: Period) =>
  days.reduce(
    (sum, { date, cost }) =>
      fromDate <= date && date <= toDate ? sum + Math.round(100 * Number(cost)) : sum,
    0,
  ) / 100;

/** Cost by day or by month, beside the period before. */
export function OverTime({ filter }: { filter: PeriodFilter }) {
  const { palette } = useTheme();
  const navigate = useNavigate();
  const before = { ...filter, ...periodBefore(filter) };
  const query = useApi<Day[]>("statistics/days", filter);
  const earlier = useApi<Day[]>("statistics/days", before).data ?? [];
  const { buckets, isDaily } = bucketsOf(filter);
  const earlierBuckets = bucketsOf(before, isDaily).buckets;
  const valueFormatter = (cost: number | null) => (cost === null ? "" : formatMoney(cost));
  return (
    <Section title={t("statistics.overTime")}>
      <Loaded query={query}>
        {(days) =>
          days.length ? (
            <BarChart
              height={260}
              skipAnimation
              borderRadius={3}
              grid={{ horizontal: true }}
              xAxis={[
                {
                  data: buckets.map(({ fromDate }) => fromDate),
                  valueFormatter: (day: string) =>
                    isDaily ? formatDayOfYear(day) : formatMonth(day),
                },
              ]}
              yAxis={[
                { width: 72, tickNumber: 4, valueFormatter: (cost: number) => formatNumber(cost) },
              ]}
              series={[
                {
                  label: t("statistics.before"),
                  color: palette.action.disabled,
                  valueFormatter,
                  data: buckets.map((_, index) =>
                    earlierBuckets[index] ? costIn(earlier, earlierBuckets[index]) : null,
                  ),
                },
                {
                  label: t("statistics.cost"),
                  color: palette.primary.main,
                  valueFormatter,
                  data: buckets.map((bucket) => costIn(days, bucket)),
                },
              ]}
              onAxisClick={(_, at) =>
                at && navigate(pathTo.list("charges", { ...filter, ...buckets[at.dataIndex] }))
              }
            />
          ) : (
            <Empty text={t("statistics.empty")} />
          )
        }
      </Loaded>
    </Section>
  );
}
