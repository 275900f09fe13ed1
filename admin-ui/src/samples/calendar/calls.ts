import { Hono } from "hono";
import { nextId, remove, withId } from "../server/listing";
import type { CalendarEvent } from "./data";

export const calendarCalls = ({ events }: { events: CalendarEvent[] }) =>
  new Hono()
    .basePath("/apps/calendar")
    .get("/events", (c) => {
      const calendars = c.req.queries("calendars")?.flatMap((names) => names.split(","));
      return c.json(
        events.filter((event) => calendars?.includes(event.extendedProps.calendar) ?? true),
      );
    })
    .post("/add-event", async (c) => {
      const event = { ...(await c.req.json()).event, id: nextId(events) };
      events.push(event);
      return c.json({ event }, 201);
    })
    .post("/update-event", async (c) => {
      const changes = (await c.req.json()).event;
      const event = withId(events, changes.id);
      return c.json({ event: event && Object.assign(event, changes, { id: event.id }) });
    })
    .delete("/remove-event", (c) => {
      remove(events, withId(events, c.req.query("id")));
      return c.json({});
    });
