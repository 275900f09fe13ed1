import { SelectInput } from "react-admin";
import type { InputProps } from "../../crud/descriptor";
import { formatWeekday } from "../../i18n/format";

export function WeekdayInput({ source, label, helperText, validate }: InputProps) {
  const choices = [1, 2, 3, 4, 5, 6, 7].map((id) => ({ id, name: formatWeekday(id, "long") }));
  return (
    <SelectInput {...{ source, label, helperText, validate, choices }} translateChoice={false} />
  );
}
