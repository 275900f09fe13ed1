import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { catalogue, plural } from "./catalogue";
import { common } from "./common";
import { dayIn, monthStart } from "./days";
import { formatCount, formatDay, formatMoney } from "./format";

function filesIn(folder, pattern) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name));
  return names.map((name) => ({
    path: join(folder, name),
    source: readFileSync(join(folder, name), "utf8"),
  }));
}

beforeAll(async () => {
  for (const { path, source } of filesIn(join(__dirname, ".."), /(?<!test)\.tsx?$/)) {
    if (/\bmessages\("/.test(source)) await import(path);
  }
});

test("every phrase has five languages, with the same placeholders and all plural forms", () => {
  const placeholders = (form) => [...new Set(form.match(/%\{(?!smart_count)\w+\}/g))].sort();
  expect(catalogue.size).toBeGreaterThan(400);
  for (const [key, phrase] of catalogue) {
    const forms = phrase.map((text) => text.split(" |||| "));
    const counts = phrase.join().includes("smart_count") ? [3, 2, 2, 2, 2] : [1, 1, 1, 1, 1];
    expect([key, forms.map((each) => each.filter(Boolean).length)]).toEqual([key, counts]);
    const last = forms.map((each) => placeholders(each.at(-1)));
    expect([key, last]).toEqual([key, last.map(() => last[0])]);
  }
});

test("every error that the server can name has a translation", () => {
  const python = filesIn(join(__dirname, "../../../server/aso"), /\.py$/)
    .map(({ source }) => source)
    .join();
  const found = (pattern, prefix) =>
    [...python.matchAll(pattern)].map((match) => `${prefix}.${match[1]}`);
  const keys = [
    ...found(/(?:ValidationError\(|error=|\binvalid\([^,]+, )"(\w+)"/g, "errors"),
    ...found(/\b(?:conflict|unreadable)\(\s*"(\w+)"/g, "problems"),
  ];
  expect(keys.length).toBeGreaterThan(40);
  expect(keys.filter((key) => !catalogue.has(key))).toEqual([]);
});

test("Czech is the default, with its three plural forms", () => {
  expect([1, 3, 5, 0].map((count) => plural(common.pickupCount, count))).toEqual([
    "1 svoz",
    "3 svozy",
    "5 svozů",
    "0 svozů",
  ]);
});

test("counts above 999 are shown as k, and money never is", () => {
  expect([999, 1000, 2919].map(formatCount)).toEqual(["999", "1k", "2,9k"]);
  expect(formatMoney("12440.5").replace(/\s/g, " ")).toBe("12 440,50 Kč");
});

test("dates are the hauler's", () => {
  expect(dayIn("Europe/Prague", new Date("2027-02-28T23:30:00Z"))).toBe("2027-03-01");
  expect([formatDay("2027-03-01"), monthStart("2027-01-31", -1)]).toEqual([
    "1. 3. 2027",
    "2026-12-01",
  ]);
});
