import { Autocomplete, Button, TextField, ToggleButton, ToggleButtonGroup } from "@mui/material";
import { useMemo, useState } from "react";
import { Row } from "../../crud/Row";
import { t } from "../../i18n/catalogue";
import { dotted, formatWeekday } from "../../i18n/format";
import { region } from "../../i18n/locale";
import {
  laneKey,
  laneName,
  NO_FILTER,
  weekdaysOf,
  type Coloring,
  type Filter,
  type Week,
} from "./stops";

type Option = [value: string, label: string];

interface Props {
  week: Week;
  filter: Filter;
  coloring: Coloring;
  onChange(change: Partial<Filter & { coloring: Coloring }>): void;
}

export function WeekFilters({ week, filter, coloring, onChange }: Props) {
  // The address follows a moment later, which is too late for typing.
  const [words, setWords] = useState(filter.q);
  const options = useMemo(() => optionsOf(week), [week]);
  const labels = {
    weekday: t("rounds.weekday"),
    city: t("crud.city"),
    service: t("common.service"),
    lane: t("rounds.one"),
  };

  function search(q: string) {
    setWords(q);
    onChange({ q });
  }

  function clear() {
    setWords("");
    onChange(NO_FILTER);
  }

  return (
    <Row>
      <TextField
        type="search"
        label={t("dispatch.filter")}
        value={words}
        onChange={({ target }) => search(target.value)}
        sx={{ flex: "1 1 190px", maxWidth: 220 }}
      />
      {(["weekday", "city", "service", "lane"] as const).map((name) => (
        <Autocomplete
          key={name}
          options={options[name]}
          value={options[name].find(([value]) => value === filter[name]) ?? null}
          onChange={(_, option) => onChange({ [name]: option?.[0] ?? "" })}
          getOptionKey={([value]) => value}
          getOptionLabel={([, label]) => label}
          noOptionsText={t("crud.noMatches")}
          autoHighlight
          renderInput={(input) => <TextField {...input} label={labels[name]} />}
          slotProps={{ popper: { placement: "bottom-start", style: { minWidth: 280 } } }}
          sx={{ flex: "1 1 130px", maxWidth: name === "weekday" ? 140 : 190 }}
        />
      ))}
      {Object.values(filter).some(Boolean) && (
        <Button color="inherit" onClick={clear}>
          {t("week.clearFilters")}
        </Button>
      )}
      <ToggleButtonGroup
        exclusive
        size="small"
        aria-label={t("week.coloring")}
        value={coloring}
        onChange={(_, chosen: Coloring | null) => chosen && onChange({ coloring: chosen })}
        sx={{ ml: "auto" }}
      >
        <ToggleButton value="day">{t("week.byDay")}</ToggleButton>
        <ToggleButton value="round">{t("week.byRound")}</ToggleButton>
      </ToggleButtonGroup>
    </Row>
  );
}

function optionsOf(week: Week) {
  const byLabel = (options: Option[]) =>
    [...new Map(options)].sort((a, b) => a[1].localeCompare(b[1], region));
  return {
    weekday: weekdaysOf(week).map((day): Option => [String(day), formatWeekday(day, "long")]),
    city: byLabel(week.plans.flatMap(({ city }): Option[] => (city ? [[city, city]] : []))),
    service: byLabel(week.plans.map((plan) => [String(plan.serviceId), plan.service])),
    lane: week.lanes.map((lane): Option => [
      laneKey(lane),
      dotted(formatWeekday(lane.weekday), laneName(lane), lane.vehicle?.name ?? lane.driverName),
    ]),
  };
}
