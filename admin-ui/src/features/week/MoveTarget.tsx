import { ListSubheader, MenuItem, TextField, ToggleButton, ToggleButtonGroup } from "@mui/material";
import { today } from "../../api/installation";
import { DayField } from "../../crud/DayField";
import { Row } from "../../crud/Row";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays, weekdayOf } from "../../i18n/days";
import { dotted, formatWeekday } from "../../i18n/format";
import { formatHours } from "./figures";
import type { Lane, Stop, Week } from "./stops";

const NEAREST = "nearest";

export interface Target {
  isOnce: boolean;
  fromDate: string;
  toDate: string;
  /** 0 until one is chosen. */
  weekday: number;
  /** `NEAREST`, "round 7", or "truck 3" for a new round. */
  where: string;
  weeks: "all" | "even" | "odd";
}

export const firstTarget = ({ fromDate }: Week): Target => ({
  isOnce: false,
  fromDate: fromDate > today() ? fromDate : addDays(today(), 1),
  toDate: "",
  weekday: 0,
  where: NEAREST,
  weeks: "all",
});

/** Undefined until a day is chosen. */
export function requestOf(target: Target, week: Week, chosen: Stop[]) {
  const { isOnce, fromDate, toDate, weekday, weeks } = target;
  const [kind, id] = target.where.split(" ");
  const stops = chosen.map(({ plan, lane }) => ({ servicePlanId: plan.id, weekday: lane.weekday }));
  const roundId = kind === "round" ? Number(id) : undefined;
  if (isOnce) return toDate ? { stops, fromDate: week.fromDate, toDate, roundId } : undefined;
  const vehicleId = kind === "truck" ? Number(id) : undefined;
  return weekday ? { stops, fromDate, weekday, weeks, roundId, vehicleId } : undefined;
}

interface Props {
  week: Week;
  target: Target;
  onChange(target: Target): void;
}

export function TargetFields({ week, target, onChange }: Props) {
  const { isOnce, fromDate, toDate, weekday, where, weeks } = target;
  // Another day has other rounds.
  const changeDay = (change: Partial<Target>) => onChange({ ...target, where: NEAREST, ...change });
  const rounds = useRoundsOf(target);
  const idle = week.vehicles.filter(({ id }) => !rounds.some((each) => each.vehicle?.id === id));

  return (
    <Row sx={{ gap: 1.5 }}>
      <ToggleButtonGroup
        exclusive
        size="small"
        value={isOnce}
        onChange={(_, chosen: boolean | null) => chosen !== null && changeDay({ isOnce: chosen })}
        sx={{ width: "100%" }}
      >
        <ToggleButton value={false}>{t("week.forGood")}</ToggleButton>
        <ToggleButton value={true}>{t("week.once")}</ToggleButton>
      </ToggleButtonGroup>
      {isOnce ? (
        <DayField
          key="once"
          label={t("week.toDate")}
          value={toDate}
          onChange={(toDate) => changeDay({ toDate })}
        />
      ) : (
        <>
          <DayField
            label={t("rounds.effectiveFrom")}
            value={fromDate}
            onChange={(fromDate) => onChange({ ...target, fromDate })}
          />
          <TextField
            select
            label={t("week.toDay")}
            value={weekday || ""}
            onChange={({ target }) => changeDay({ weekday: Number(target.value) })}
            sx={{ width: 140 }}
          >
            {[1, 2, 3, 4, 5, 6, 7].map((day) => (
              <MenuItem key={day} value={day}>
                {formatWeekday(day, "long")}
              </MenuItem>
            ))}
          </TextField>
        </>
      )}
      <TextField
        select
        label={t("rounds.one")}
        value={where}
        disabled={isOnce ? !toDate : !weekday}
        onChange={(event) => onChange({ ...target, where: event.target.value })}
        sx={{ flex: "1 1 240px", minWidth: 0 }}
      >
        <MenuItem value={NEAREST}>{t("week.nearest")}</MenuItem>
        {rounds.map((lane) => (
          <MenuItem key={lane.roundId} value={`round ${lane.roundId}`}>
            {describe(lane)}
          </MenuItem>
        ))}
        {!isOnce && idle.length > 0 && <ListSubheader>{t("rounds.create")}</ListSubheader>}
        {!isOnce &&
          idle.map(({ id, name }) => (
            <MenuItem key={id} value={`truck ${id}`}>
              {name}
            </MenuItem>
          ))}
      </TextField>
      {!isOnce && (
        <TextField
          select
          label={t("week.fortnightly")}
          value={weeks}
          onChange={(event) => onChange({ ...target, weeks: event.target.value as typeof weeks })}
          sx={{ width: 190 }}
        >
          <MenuItem value="all">{t("week.sameWeeks")}</MenuItem>
          <MenuItem value="even">{t("rounds.inWeeks.even")}</MenuItem>
          <MenuItem value="odd">{t("rounds.inWeeks.odd")}</MenuItem>
        </TextField>
      )}
    </Row>
  );
}

/** Those of the chosen day. A move from a date may go to a round of either week. */
function useRoundsOf({ isOnce, fromDate, toDate, weekday }: Target) {
  const date = isOnce ? toDate : addDays(fromDate, (weekday - weekdayOf(fromDate) + 7) % 7);
  const enabled = isOnce ? !!toDate : !!weekday;
  const first = useLanesOn(date, enabled);
  const second = useLanesOn(enabled ? addDays(date, 7) : "", enabled && !isOnce);
  const others = second.filter(({ roundId }) => !first.some((lane) => lane.roundId === roundId));
  return [...first, ...others];
}

function useLanesOn(date: string, enabled: boolean) {
  const monday = enabled ? addDays(date, 1 - weekdayOf(date)) : "";
  const { data } = useApi<Week>("rounds/week", { date: monday }, { enabled });
  return enabled && data ? data.lanes.filter((lane) => lane.date === date && lane.roundId) : [];
}

const describe = ({ name, vehicle, driverName, weeks, figures }: Lane) =>
  dotted(
    name,
    vehicle?.name ?? driverName,
    weeks && weeks !== "all" && t(`rounds.inWeeks.${weeks}`),
    formatHours(figures.durationS),
  );
