import Close from "@mui/icons-material/Close";
import {
  Box,
  Button,
  Checkbox,
  Chip,
  FormControlLabel,
  IconButton,
  MenuItem,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
} from "@mui/material";
import { useState } from "react";
import { today } from "../../api/installation";
import { DayField } from "../../crud/DayField";
import { Row } from "../../crud/Row";
import { keysIn, t, type Key } from "../../i18n/catalogue";
import { monthEnd, monthStart } from "../../i18n/days";
import { formatDay, formatMonthName, formatWeekday } from "../../i18n/format";
import { asKind, kindOf, SUMMER, type Rule, type RuleKind } from "./rules";

interface Props {
  rule: Rule;
  onChange(rule: Rule): void;
  onRemove(): void;
}

const KINDS = {
  week: "rules.presets.week",
  evenWeek: "rules.presets.evenWeek",
  oddWeek: "rules.presets.oddWeek",
  nWeeks: "rules.nWeeks",
  nthWeekday: "rules.presets.nthWeekday",
  dayOfMonth: "rules.dayOfMonth",
  dates: "rules.dates",
} satisfies Record<string, Key>;
const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);
const numbered = (last: number, name: (n: number) => string = String) =>
  upTo(last).map((n) => [n, name(n)] as const);

export function RuleEditor({ rule, onChange, onRemove }: Props) {
  const change = (changes: Partial<Rule>) => onChange({ ...rule, ...changes });
  const { season } = rule;
  return (
    <Row
      role="group"
      aria-label={t(KINDS[kindOf(rule)])}
      sx={{
        gap: 1.5,
        position: "relative",
        p: 2,
        pr: 6,
        border: 1,
        borderColor: "divider",
        borderRadius: 1,
      }}
    >
      <Choose
        label={t("rules.repeats")}
        width={220}
        value={kindOf(rule)}
        options={Object.entries(KINDS).map(([kind, key]) => [kind as RuleKind, t(key)])}
        onChange={(kind) => onChange(asKind(kind, rule))}
      />
      {rule.ordinal !== undefined && (
        <Choose
          label={t("rules.ordinal")}
          width={160}
          value={rule.ordinal}
          options={Object.entries(keysIn("rules.ordinals")).map(([n, key]) => [Number(n), t(key)])}
          onChange={(ordinal) => change({ ordinal })}
        />
      )}
      {rule.weekdays && (
        <ToggleButtonGroup
          size="small"
          color="primary"
          aria-label={t("rules.weekdays")}
          value={rule.weekdays}
          onChange={(_, days: number[]) => change({ weekdays: days.toSorted() })}
          sx={{ flexWrap: "wrap" }}
        >
          {upTo(7).map((day) => (
            <ToggleButton
              key={day}
              value={day}
              aria-label={formatWeekday(day, "long")}
              sx={{ minWidth: 38 }}
            >
              {formatWeekday(day)}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
      )}
      {rule.interval !== undefined && (
        <Choose
          label={t("rules.interval")}
          width={140}
          value={rule.interval}
          options={numbered(Math.max(26, rule.interval))}
          onChange={(interval) => change({ interval })}
        />
      )}
      {rule.anchor && (
        <DayField
          label={t("rules.anchor")}
          value={rule.anchor}
          onChange={(anchor) => change({ anchor })}
        />
      )}
      {rule.dayOfMonth !== undefined && (
        <Choose
          label={t("rules.dayOfMonth")}
          width={140}
          value={rule.dayOfMonth}
          options={numbered(31)}
          onChange={(dayOfMonth) => change({ dayOfMonth })}
        />
      )}
      {rule.dates && <Dates dates={rule.dates} onChange={(dates) => change({ dates })} />}
      <FormControlLabel
        label={t("rules.inSeason")}
        control={
          <Checkbox
            checked={!!season}
            onChange={(_, isOn) => change({ season: isOn ? SUMMER : undefined })}
          />
        }
      />
      {season && (
        <Row sx={{ gap: 1.5 }}>
          <DayOfYear
            label={t("common.from")}
            value={season.from}
            onChange={(from) => change({ season: { ...season, from } })}
          />
          <DayOfYear
            label={t("common.to")}
            value={season.to}
            onChange={(to) => change({ season: { ...season, to } })}
          />
        </Row>
      )}
      <IconButton
        aria-label={t("crud.removeRow")}
        onClick={onRemove}
        sx={{ position: "absolute", top: 16, right: 6 }}
      >
        <Close fontSize="small" />
      </IconButton>
    </Row>
  );
}

function Choose<T extends string | number>(props: {
  label: string;
  width: number;
  value: T;
  options: (readonly [T, string])[];
  onChange(value: T): void;
}) {
  return (
    <TextField
      select
      label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(event.target.value as T)}
      sx={{ width: props.width }}
    >
      {props.options.map(([value, name]) => (
        <MenuItem key={value} value={value}>
          {name}
        </MenuItem>
      ))}
    </TextField>
  );
}

function DayOfYear({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}) {
  const [month, day] = value.split("-").map(Number) as [number, number];
  const lengthOf = (each: number) => Number(monthEnd("2000-01-01", each - 1).slice(8));
  const set = (m: number, d: number) =>
    onChange([m, Math.min(d, lengthOf(m))].map((n) => String(n).padStart(2, "0")).join("-"));
  return (
    <Box sx={{ display: "flex", gap: 0.5 }}>
      <Choose
        label={label}
        width={76}
        value={day}
        options={numbered(lengthOf(month))}
        onChange={(chosen) => set(month, chosen)}
      />
      <Choose
        label={t("rules.month")}
        width={130}
        value={month}
        options={numbered(12, (n) => formatMonthName(monthStart("2000-01-01", n - 1)))}
        onChange={(chosen) => set(chosen, day)}
      />
    </Box>
  );
}

function Dates({ dates, onChange }: { dates: string[]; onChange(dates: string[]): void }) {
  const [day, setDay] = useState(today);
  return (
    <>
      <DayField label={t("common.date")} value={day} onChange={setDay} />
      <Button onClick={() => onChange([...new Set([...dates, day])].sort())}>
        {t("rules.addDate")}
      </Button>
      {dates.map((each) => (
        <Chip
          key={each}
          label={formatDay(each)}
          onDelete={() => onChange(dates.filter((other) => other !== each))}
        />
      ))}
    </>
  );
}
