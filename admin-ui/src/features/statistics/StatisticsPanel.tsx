import { Box, Card, Tab, Tabs, ToggleButton, ToggleButtonGroup } from "@mui/material";
import { today } from "../../api/installation";
import { isAdmin } from "../../api/session";
import { DayField } from "../../crud/DayField";
import { Page } from "../../crud/Page";
import { TargetSelect } from "../../crud/TargetSelect";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { customerTarget } from "../customers/work";
import { Breakdown, GROUPS } from "./Breakdown";
import { text } from "./messages";
import { periodsBefore } from "./periods";
import { Totals } from "./Totals";

export function StatisticsPanel() {
  const periods = periodsBefore(today());
  const names = Object.keys(periods) as (keyof typeof periods)[];
  const [{ fromDate, toDate, customerId, groupBy }, change] = useUrlState({
    ...periods.last28Days,
    customerId: "",
    groupBy: "service",
  });
  const filter = { fromDate, toDate, ...(customerId && { customerId: Number(customerId) }) };
  const groups = (Object.keys(GROUPS) as (keyof typeof GROUPS)[]).filter((name) => name !== "customer" || isAdmin());
  const group = groups.find((name) => name === groupBy) ?? "service";
  return (
    <Page title={t(text.title)}>
      <Box sx={{ display: "flex", flexWrap: "wrap", gap: 1.5 }}>
        <ToggleButtonGroup
          size="small"
          color="primary"
          exclusive
          aria-label={t(text.period)}
          value={names.find((name) => periods[name].fromDate === fromDate && periods[name].toDate === toDate) ?? null}
        >
          {names.map((name) => (
            <ToggleButton key={name} value={name} onClick={() => change(periods[name])}>
              {t(text.periods[name])}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
        <DayField label={t(common.from)} value={fromDate} onChange={(day) => change({ fromDate: day })} />
        <DayField label={t(common.to)} value={toDate} onChange={(day) => change({ toDate: day })} />
        {isAdmin() && (
          <TargetSelect target={customerTarget} value={customerId} onChange={(id) => change({ customerId: id })} />
        )}
      </Box>
      <Totals filter={filter} />
      <Card>
        <Tabs value={group} onChange={(_, chosen) => change({ groupBy: chosen })} variant="scrollable">
          {groups.map((name) => (
            <Tab key={name} value={name} label={t(GROUPS[name])} />
          ))}
        </Tabs>
        <Breakdown key={group} filter={filter} groupBy={group} />
      </Card>
    </Page>
  );
}
