import { Box, Button } from "@mui/material";
import { useState } from "react";
import { useController } from "react-hook-form";
import type { InputProps } from "../../crud/descriptor";
import { Names } from "../../crud/fields/references";
import { TargetSelect } from "../../crud/TargetSelect";
import { t } from "../../i18n/catalogue";
import { formatWeekday } from "../../i18n/format";
import { driverTarget } from "../accounts/users";

type Drivers = Record<string, number>;

export function WeekdayDriversInput({ source, label }: InputProps) {
  const { field } = useController({ name: source });
  const drivers: Drivers = field.value;
  const [isOpen, setOpen] = useState(Object.keys(drivers).length > 0);
  // A colleague's drivers may come into the form later.
  if (!isOpen && !Object.keys(drivers).length)
    return <Button onClick={() => setOpen(true)}>{t(label)}</Button>;

  function choose(day: number, id: string) {
    const entries = Object.entries({ ...drivers, [day]: Number(id) });
    field.onChange(Object.fromEntries(entries.filter(([, driverId]) => driverId)));
  }
  return (
    <Box
      role="group"
      aria-label={t(label)}
      sx={{ display: "grid", gap: 2, gridTemplateColumns: "repeat(auto-fill, minmax(210px, 1fr))" }}
    >
      {[1, 2, 3, 4, 5, 6, 7].map((day) => (
        <TargetSelect
          key={day}
          target={driverTarget}
          label={formatWeekday(day, "long")}
          value={String(drivers[day] ?? "")}
          onChange={(id) => choose(day, id)}
        />
      ))}
    </Box>
  );
}

export function showWeekdayDrivers(drivers: Drivers) {
  const lines = Object.entries(drivers).map(([day, id]) => (
    <div key={day}>
      {formatWeekday(Number(day), "long")}: <Names ids={[id]} target={driverTarget} />
    </div>
  ));
  return lines.length > 0 && lines;
}
