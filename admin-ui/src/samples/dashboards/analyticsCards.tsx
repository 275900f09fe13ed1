import { MenuItem, Select } from "@mui/material";
import { useState, type ReactNode } from "react";
import { Loaded, Section } from "../../crud/Page";
import { keysIn, t } from "../../i18n/catalogue";
import { formatCount, formatWeekday } from "../../i18n/format";
import { numbered } from "../invented/random";
import { useSample } from "../server/client";
import { formatPercent } from "../widgets/format";
import { Pair } from "../widgets/layout";
import { Donut, Progress, Trend } from "./charts";
import type { Analytics, Period } from "./data";

/** A card that draws the answer to its call, for one of the periods or years that the answer offers. */
function cardOf<Name extends keyof Analytics>(
  name: Name,
  draw: (data: Analytics[Name], choice: Period) => ReactNode,
) {
  return function AnalyticsCard() {
    const query = useSample<Analytics[Name] & { last_days?: string[]; years?: string[] }>(
      `/card/card-analytics/${name}`,
    );
    const choices = query.data?.last_days ?? query.data?.years;
    const [chosen, setChosen] = useState<string>();
    const choice = (chosen ?? choices?.[0]) as Period;
    const select = choices && (
      <Select
        variant="standard"
        disableUnderline
        value={choice}
        onChange={(event) => setChosen(event.target.value)}
        inputProps={{ "aria-label": t("samples.dashboards.period") }}
        sx={{ color: "text.secondary", fontSize: 13, "& .MuiSelect-select": { py: 0 } }}
      >
        {choices.map((each) => (
          <MenuItem key={each} value={each}>
            {each in keysIn("samples.dashboards.periods")
              ? t(`samples.dashboards.periods.${each as Period}`)
              : each}
          </MenuItem>
        ))}
      </Select>
    );
    return (
      <Section title={t(`samples.dashboards.cards.${name}`)} action={select}>
        <Loaded query={query}>{(data) => draw(data, choice)}</Loaded>
      </Section>
    );
  };
}

const slicesOf = (counts: Record<string, number>) =>
  Object.entries(counts).map(([name, value]) => ({ name, value }));

export const SupportTracker = cardOf("support-tracker", (data, period) => {
  const { totalTicket, newTicket, openTicket, responseTime } = data.periods[period];
  return (
    <>
      <Progress
        label={t("samples.dashboards.completed")}
        done={totalTicket - newTicket - openTicket}
        total={totalTicket}
      />
      <Pair label={t("samples.words.total")}>{formatCount(totalTicket)}</Pair>
      <Pair label={t("samples.dashboards.newTicket")}>{formatCount(newTicket)}</Pair>
      <Pair label={t("samples.dashboards.openTicket")}>{formatCount(openTicket)}</Pair>
      <Pair label={t("samples.dashboards.responseTime")}>{responseTime}</Pair>
    </>
  );
});

export const AverageSessions = cardOf("avg-sessions", (data, period) => {
  const { sessions, weekdays } = data.periods[period];
  return (
    <>
      <Trend
        kind="bar"
        labels={numbered(7, formatWeekday)}
        series={[{ name: t(`samples.dashboards.cards.${"avg-sessions"}`), data: weekdays }]}
      />
      <Pair label={t("samples.words.total")}>{formatCount(sessions)}</Pair>
    </>
  );
});

export const GoalOverview = cardOf("goal-overview", ({ completed, inProgress }) => (
  <>
    <Progress
      label={t("samples.dashboards.completed")}
      done={completed}
      total={completed + inProgress}
    />
    <Pair label={t("samples.dashboards.completed")}>{formatCount(completed)}</Pair>
    <Pair label={t("samples.dashboards.inProgress")}>{formatCount(inProgress)}</Pair>
  </>
));

export const SessionsByDevice = cardOf("sessions-device", (data, period) => (
  <Donut
    slices={data.periods[period].devices.map(({ name, usage, upDown }) => ({
      name,
      value: usage,
      shown: `${formatPercent(usage)} (${upDown < 0 ? "↓" : "↑"} ${formatPercent(Math.abs(upDown))})`,
    }))}
  />
));

export const RevenueReport = cardOf("revenue-report", ({ series }, year) => (
  <Trend kind="bar" labels={numbered(12, String)} series={series[year]!} />
));
export const Revenue = cardOf("revenue", ({ series }) => (
  <Trend kind="line" labels={numbered(8, (step) => `${step * 4 - 3}.`)} series={series} />
));
export const ProductOrders = cardOf("product-orders", (data, period) => (
  <Donut slices={slicesOf(data.periods[period])} />
));
export const Customers = cardOf("customers", (data, period) => (
  <Donut slices={slicesOf(data.periods[period])} />
));
