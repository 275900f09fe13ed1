import Calendar from "@mui/icons-material/CalendarTodayOutlined";
import { IconButton, Popover, TextField, type TextFieldProps } from "@mui/material";
import { useState, type KeyboardEvent } from "react";
import { today } from "../api/installation";
import { t } from "../i18n/catalogue";
import { addDays, asUtc } from "../i18n/days";
import { formatDay } from "../i18n/format";
import { hasWholeYear, parseDay } from "../i18n/typedDays";
import { MonthGrid } from "./MonthGrid";

const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

type Props = Omit<TextFieldProps, "value" | "onChange"> & {
  value: string;
  /** Hears "" once it is emptied, and undefined while what is typed is no date. */
  onChange(day: string | undefined, isWhole: boolean): void;
  isReadOnly?: boolean;
};

/** A date in the user's language. The browser's own input would follow the browser's. */
export function DayBox({ value: given, onChange, onBlur, isReadOnly, ...field }: Props) {
  // It may come from the page's address, which can hold anything.
  const value = Number.isNaN(asUtc(given).getTime()) ? "" : given;
  const [isTyping, setTyping] = useState(false);
  const [typed, setTyped] = useState<string>();
  const [anchor, setAnchor] = useState<Element>();
  const dayOf = (text: string) => (text.trim() ? parseDay(text, today()) : "");
  // A date that the form has set since then replaces what was mistyped.
  if (typed !== undefined && value && !isTyping) setTyped(undefined);

  function settle(day: string) {
    setTyped(undefined);
    onChange(day, true);
  }

  /** What is no date stays in sight to be mended, unless the old date still holds. */
  function finishTyping() {
    const day = typed === undefined ? undefined : dayOf(typed);
    if (day !== undefined) settle(day);
    else if (value) setTyped(undefined);
  }

  function press(event: KeyboardEvent) {
    if (event.key === "Enter") finishTyping();
    if (!(event.key in STEPS) || isReadOnly) return;
    event.preventDefault();
    settle(value ? addDays(value, STEPS[event.key]!) : today());
  }

  const button = !isReadOnly && (
    <IconButton
      size="small"
      edge="end"
      title={t("crud.pickDay")}
      onClick={({ currentTarget }) => setAnchor(currentTarget.parentElement!)}
    >
      <Calendar sx={{ fontSize: 17 }} />
    </IconButton>
  );
  return (
    <>
      <TextField
        {...field}
        value={typed ?? (value && formatDay(value))}
        error={field.error || (typed !== undefined && hasWholeYear(typed) && !dayOf(typed))}
        placeholder={t("crud.dayPattern")}
        autoComplete="off"
        // A new date is typed over the old one.
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => {
          setTyping(true);
          setTyped(target.value);
          onChange(dayOf(target.value), hasWholeYear(target.value));
        }}
        onBlur={(event) => {
          setTyping(false);
          finishTyping();
          onBlur?.(event);
        }}
        slotProps={{
          inputLabel: { shrink: true },
          input: { endAdornment: button, readOnly: isReadOnly },
          htmlInput: { inputMode: "decimal", onKeyDown: press },
        }}
      />
      {anchor && (
        <Popover
          open
          anchorEl={anchor}
          onClose={() => setAnchor(undefined)}
          anchorOrigin={{ vertical: "bottom", horizontal: "left" }}
          // A page's own shortcuts leave the keys in a dialog alone.
          slotProps={{ paper: { role: "dialog", "aria-label": t("crud.pickDay") } }}
        >
          <MonthGrid
            value={value}
            onChoose={(day) => {
              setAnchor(undefined);
              settle(day);
            }}
          />
        </Popover>
      )}
    </>
  );
}

/** A date outside a form, which always has one. A half-typed one is not passed on. */
export function DayField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(day: string): void;
}) {
  return (
    <DayBox
      label={label}
      value={value}
      onChange={(day, isWhole) => day && isWhole && day !== value && onChange(day)}
      sx={{ width: 164, flex: "none" }}
    />
  );
}
