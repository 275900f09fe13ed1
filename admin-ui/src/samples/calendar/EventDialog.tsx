import { Button } from "@mui/material";
import { fieldKinds } from "../../crud/fields";
import { ActionDialog } from "../../crud/form/DialogButton";
import { useAction } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { discard, post } from "../server/client";
import { checkedInput, entered, filledFrom } from "../widgets/forms";
import type { CalendarEvent, CalendarName } from "./data";

const moment = { type: "datetime-local", slotProps: { inputLabel: { shrink: true } } };
const afterStart = (end: string, { start }: CalendarEvent) =>
  end > start ? undefined : ("samples.calendar.endsTooEarly" satisfies Key);

const field = fieldKinds<CalendarEvent>();
const FIELDS = [
  field.text("title", "common.name", { required: true }),
  field.choice("extendedProps", "samples.calendar.calendar", "samples.calendar.names", {
    required: true,
    toForm: ({ calendar }: CalendarEvent["extendedProps"]) => calendar,
    toApi: (calendar: CalendarName) => ({ calendar }),
  }),
  field.text("start", "common.from", { required: true, Input: checkedInput(moment) }),
  field.text("end", "common.to", { required: true, Input: checkedInput(moment, afterStart) }),
  field.text("url", "crud.link"),
  field.flag("allDay", "samples.calendar.allDay"),
];

export const newEventOn = (day: string): Partial<CalendarEvent> => ({
  start: `${day}T09:00`,
  end: `${day}T10:00`,
  allDay: false,
  extendedProps: { calendar: "Business" },
});

export const saveEvent = (event: Partial<CalendarEvent>) =>
  post(`/apps/calendar/${event.id ? "update-event" : "add-event"}`, { event });

export function EventDialog({
  event,
  onClose,
}: {
  event: Partial<CalendarEvent>;
  onClose(): void;
}) {
  const remove = useAction(() =>
    discard("/apps/calendar/remove-event", { id: event.id! }).then(onClose),
  );
  return (
    <ActionDialog
      title={event.title ?? t("samples.calendar.create")}
      label={t("common.save")}
      fields={filledFrom(FIELDS, event)}
      act={(_payload, _key, values) => saveEvent({ ...event, ...entered(FIELDS, values) })}
      onClose={onClose}
    >
      {event.id && (
        <Button color="error" variant="outlined" onClick={() => remove.mutate()}>
          {t("crud.remove")}
        </Button>
      )}
    </ActionDialog>
  );
}
