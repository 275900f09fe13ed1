import Back from "@mui/icons-material/ChevronLeft";
import Forward from "@mui/icons-material/ChevronRight";
import { Box, ButtonBase, IconButton, Typography } from "@mui/material";
import { useEffect, useRef, useState, type KeyboardEvent } from "react";
import { today } from "../api/installation";
import { t } from "../i18n/catalogue";
import { addDays, monthStart, weekdayOf } from "../i18n/days";
import { formatLongDay, formatMonth, formatWeekday } from "../i18n/format";

const WEEKS = 6;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

const cell = {
  width: 36,
  height: 34,
  borderRadius: 1,
  font: "inherit",
  "&:hover": { bgcolor: "action.hover" },
  "&[aria-current]": { fontWeight: 700, boxShadow: "inset 0 0 0 1px" },
  "&[aria-pressed=true]": { bgcolor: "primary.main", color: "primary.contrastText" },
};

/** A month to choose a day from, by mouse or with the arrow keys. */
export function MonthGrid({ value, onChoose }: { value: string; onChoose(day: string): void }) {
  const [focused, setFocused] = useState(value || today());
  const focusedCell = useRef<HTMLButtonElement>(null);
  useEffect(() => focusedCell.current?.focus(), [focused]);
  const first = monthStart(focused);
  const days = Array.from({ length: 7 * WEEKS }, (_, n) =>
    addDays(first, n + 1 - weekdayOf(first)),
  );

  function move(event: KeyboardEvent) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    setFocused(addDays(focused, STEPS[event.key]!));
  }

  return (
    <Box sx={{ p: 1.5 }}>
      <Box sx={{ display: "flex", alignItems: "center", justifyContent: "space-between" }}>
        <IconButton
          aria-label={t("crud.monthBefore")}
          onClick={() => setFocused(monthStart(first, -1))}
        >
          <Back />
        </IconButton>
        <Typography sx={{ fontWeight: 600 }}>{formatMonth(first)}</Typography>
        <IconButton
          aria-label={t("crud.monthAfter")}
          onClick={() => setFocused(monthStart(first, 1))}
        >
          <Forward />
        </IconButton>
      </Box>
      <Box onKeyDown={move} sx={{ display: "grid", gridTemplateColumns: "repeat(7, 1fr)" }}>
        {days.slice(0, 7).map((day) => (
          <Typography key={day} variant="caption" color="textSecondary" align="center">
            {formatWeekday(weekdayOf(day), "short").slice(0, 3)}
          </Typography>
        ))}
        {days.map((day) => (
          <ButtonBase
            key={day}
            ref={day === focused ? focusedCell : undefined}
            tabIndex={day === focused ? 0 : -1}
            aria-label={formatLongDay(day)}
            aria-pressed={day === value}
            aria-current={day === today() ? "date" : undefined}
            onClick={() => onChoose(day)}
            sx={{ ...cell, color: monthStart(day) === first ? undefined : "text.secondary" }}
          >
            {Number(day.slice(8))}
          </ButtonBase>
        ))}
      </Box>
    </Box>
  );
}
