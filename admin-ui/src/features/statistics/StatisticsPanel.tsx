import { Card, Tab, Tabs, ToggleButton, ToggleButtonGroup } from "@mui/material";
import { today } from "../../api/installation";
import { can, seesOffice } from "../../api/rights";
import { DownloadButton } from "../../crud/DownloadButton";
import { Columns, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { Margins } from "./Margins";
import { Breakdown, exportLabels, GROUPS, type Group } from "./Breakdown";
import { OverTime } from "./OverTime";
import { PeriodBar, usePeriod, type PeriodFilter } from "./PeriodBar";
import { periodsBefore } from "./periods";
import { ByDriver, ByGroup, Failures, Weights } from "./rankings";
import { Totals } from "./Totals";

export default function StatisticsPanel() {
  const period = usePeriod(periodsBefore(today()).last28Days);
  const { filter } = period;
  const [{ view }, change] = useUrlState({ view: "charges" });
  const seesMargins = can("read", "margins");
  const shown = seesMargins && view === "margins" ? view : "charges";
  return (
    <Page title={t("statistics.title")}>
      <PeriodBar {...period} />
      {seesMargins && (
        <Tabs value={shown} onChange={(_, chosen: string) => change({ view: chosen })}>
          <Tab value="charges" label={t("margins.revenue")} />
          <Tab value="margins" label={t("margins.title")} />
        </Tabs>
      )}
      {shown === "margins" ? <Margins filter={filter} /> : <Charges filter={filter} />}
    </Page>
  );
}

function Charges({ filter }: { filter: PeriodFilter }) {
  const [{ groupBy }, change] = useUrlState({ groupBy: "service" });
  const offered = (Object.keys(GROUPS) as Group[]).filter(
    (name) => name !== "customer" || seesOffice(),
  );
  const asked = offered.filter((name) => groupBy.split(",").includes(name));
  const groups: Group[] = asked.length ? asked : ["service"];
  return (
    <>
      <Totals filter={filter} />
      <OverTime filter={filter} />
      <Columns least={340}>
        <ByGroup filter={filter} group="service" />
        <ByGroup
          filter={filter}
          group={seesOffice() && !filter.customerId ? "customer" : "place"}
        />
        {can("drivers", "statistics") && <ByDriver filter={filter} />}
        <Weights filter={filter} />
        <Failures filter={filter} />
      </Columns>
      <Card>
        <Row sx={{ justifyContent: "space-between", p: 1.5 }}>
          <ToggleButtonGroup
            size="small"
            color="primary"
            aria-label={t("statistics.groupBy")}
            value={groups}
            onChange={(_, chosen: Group[]) => chosen.length && change({ groupBy: chosen.join() })}
          >
            {offered.map((name) => (
              <ToggleButton key={name} value={name}>
                {t(GROUPS[name])}
              </ToggleButton>
            ))}
          </ToggleButtonGroup>
          <DownloadButton
            label={t("crud.export")}
            path="serviceUsings/aggregated/export"
            name={`${t("statistics.title")} ${filter.toDate}.xlsx`}
            query={{ ...filter, groupBy: groups.join(), labels: exportLabels() }}
          />
        </Row>
        <Breakdown filter={filter} groups={groups} />
      </Card>
    </>
  );
}
