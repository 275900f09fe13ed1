import { TextField } from "@mui/material";
import { useState } from "react";

/** A date outside a form. A half-typed one, such as the year 0002, is not passed on. */
export function DayField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(day: string): void;
}) {
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      type="date"
      label={label}
      value={typed ?? value}
      onChange={({ target }) => {
        // Until it loses focus, the input must not be set back to a value that is still on its way.
        setTyped(target.value);
        if (/^(19|20)\d\d-/.test(target.value)) onChange(target.value);
      }}
      onBlur={() => setTyped(undefined)}
      slotProps={{ inputLabel: { shrink: true } }}
      sx={{ width: 164, flex: "none" }}
    />
  );
}
