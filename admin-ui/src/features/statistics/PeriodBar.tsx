import { ToggleButton, ToggleButtonGroup } from "@mui/material";
import { today } from "../../api/installation";
import { seesOffice } from "../../api/rights";
import { DayField } from "../../crud/DayField";
import { Row } from "../../crud/Row";
import { TargetSelect } from "../../crud/TargetSelect";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { customerTarget } from "../customers/work";
import { periodsBefore, type Period } from "./periods";

export type PeriodFilter = Period & { customerId?: number };

export function usePeriod(usual: Period) {
  const [{ fromDate, toDate, customerId }, change] = useUrlState({ ...usual, customerId: "" });
  const filter: PeriodFilter = {
    fromDate,
    toDate,
    ...(customerId && { customerId: Number(customerId) }),
  };
  return { filter, change };
}

export function PeriodBar({
  filter: { fromDate, toDate, customerId },
  change,
}: ReturnType<typeof usePeriod>) {
  const periods = periodsBefore(today());
  const names = Object.keys(periods) as (keyof typeof periods)[];
  return (
    <Row sx={{ rowGap: 1.5 }}>
      <ToggleButtonGroup
        size="small"
        color="primary"
        exclusive
        aria-label={t("statistics.period")}
        value={
          names.find(
            (name) => periods[name].fromDate === fromDate && periods[name].toDate === toDate,
          ) ?? null
        }
      >
        {names.map((name) => (
          <ToggleButton key={name} value={name} onClick={() => change(periods[name])}>
            {t(`statistics.periods.${name}`)}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      <DayField
        label={t("common.from")}
        value={fromDate}
        onChange={(day) => change({ fromDate: day })}
      />
      <DayField label={t("common.to")} value={toDate} onChange={(day) => change({ toDate: day })} />
      {seesOffice() && (
        <TargetSelect
          target={customerTarget}
          value={String(customerId ?? "")}
          onChange={(id) => change({ customerId: id })}
        />
      )}
    </Row>
  );
}
