import { addDays, monthStart } from "../../i18n/days";
import { daysAhead } from "../invented/random";

export const CALENDARS = ["Business", "Holiday", "Personal", "Family", "ETC"] as const;
export type CalendarName = (typeof CALENDARS)[number];

export interface CalendarEvent {
  id: number;
  url: string;
  title: string;
  /** On the wall clock, as `yyyy-MM-ddTHH:mm`. */
  start: string;
  end: string;
  allDay: boolean;
  extendedProps: { calendar: CalendarName };
}

const EVENTS: [title: string, CalendarName, firstDay: number, days: number, hour?: number][] = [
  ["Design review", "Business", 2, 0, 10],
  ["Dentist", "Personal", 5, 0, 14],
  ["Trade fair", "Business", 8, 3],
  ["Grandma’s birthday", "Family", 13, 1],
  ["Bicycle service", "ETC", 15, 0, 16],
  ["Supplier visit", "Business", 17, 0, 11],
  ["Days in the hills", "Holiday", 20, 4],
  ["School concert", "Family", 26, 0, 17],
  ["Pottery class", "Personal", 27, 0, 18],
];

/** Always in this month, so that the calendar never opens empty. */
export const events = () =>
  EVENTS.map(([title, calendar, firstDay, days, hour], index): CalendarEvent => {
    const day = addDays(monthStart(daysAhead(0)), firstDay - 1);
    return {
      id: index + 1,
      url: "",
      title,
      start: `${day}T${hour ?? "00"}:00`,
      end: `${addDays(day, days)}T${hour ? hour + 1 : "00"}:00`,
      allDay: !hour,
      extendedProps: { calendar },
    };
  });
