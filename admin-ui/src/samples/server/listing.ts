import type { Context } from "hono";

export const contains = (q: string | undefined, ...texts: (string | number)[]) =>
  texts.some((text) =>
    String(text)
      .toLowerCase()
      .includes((q ?? "").toLowerCase()),
  );

/** A filter that was not given lets everything through. */
export const fits = (wanted: string | undefined, value: string) =>
  !wanted || wanted.toLowerCase() === value.toLowerCase();

export function pageOf<T>(rows: T[], c: Context, usualSize: number) {
  const size = Number(c.req.query("perPage")) || usualSize;
  const page = Number(c.req.query("page")) || 1;
  return rows.slice((page - 1) * size, page * size);
}

export const withId = <T extends { id: number }>(rows: T[], id: unknown) =>
  rows.find((row) => row.id === Number(id));

export const nextId = (rows: { id: number }[]) => Math.max(0, ...rows.map((row) => row.id)) + 1;

export function remove<T>(rows: T[], row: T | undefined) {
  if (row) rows.splice(rows.indexOf(row), 1);
}

export const missing = (c: Context) => c.json({ error: "Not found" }, 404);
