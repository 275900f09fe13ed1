import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { catalogues } from "../testing/languages";
import { flatten, isKey, plural } from "./catalogue";
import { dayIn, monthStart } from "./days";
import { formatCount, formatDay, formatMoney } from "./format";

function filesIn(folder, pattern) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name));
  return names.map((name) => ({
    name,
    source: readFileSync(join(folder, name), "utf8"),
  }));
}

const phrasesOf = ({ shared, login, driver, office }) =>
  [shared, login, driver, office].flatMap((part) => flatten(part));
const czech = new Map(phrasesOf(catalogues.cs));

test.each(Object.keys(catalogues))(
  "%s has every phrase once, with the same placeholders and all plural forms",
  (code) => {
    const catalogue = catalogues[code];
    const phrases = phrasesOf(catalogue);
    expect(Object.keys(catalogue).sort()).toEqual(Object.keys(catalogues.cs).sort());
    expect(czech.size).toBeGreaterThan(400);
    expect(phrases.map(([key]) => key).sort()).toEqual([...czech.keys()].sort());

    const { pluralCategories } = new Intl.PluralRules(catalogue.language.region).resolvedOptions();
    const pluralForms = pluralCategories.includes("few") ? 3 : 2;
    const formsOf = (text) => text.split(" |||| ").filter(Boolean);
    const placeholders = (text) =>
      [
        ...new Set(
          formsOf(text)
            .at(-1)
            .match(/%\{(?!smart_count)\w+\}/g),
        ),
      ].sort();
    for (const [key, text] of phrases) {
      const isPlural = `${text}${czech.get(key)}`.includes("smart_count");
      expect([key, formsOf(text).length]).toEqual([key, isPlural ? pluralForms : 1]);
      expect([key, placeholders(text)]).toEqual([key, placeholders(czech.get(key))]);
    }
  },
);

test.each([
  ["login", /^login\//],
  ["driver", /^driver\//],
  ["office", /^(app|crud|features)\//],
  ["shared", /^(api|i18n|ui)\//],
])("the code of %s names only phrases that are downloaded with it", (part, folders) => {
  const downloaded = [...flatten(catalogues.cs.shared), ...flatten(catalogues.cs[part])];
  const isIn = (phrases, path) => phrases.some(([key]) => `${key}.`.startsWith(`${path}.`));
  const paths = filesIn(join(__dirname, ".."), /(?<!test)\.tsx?$/)
    .filter(({ name }) => folders.test(name))
    .flatMap(
      ({ source }) =>
        source.match(/(?<=["`])\w+(\.\w+)+(?=")|(?<=`)[\w.]+(?=\.\$)|(?<=keysIn\(")\w+/g) ?? [],
    );
  const used = [...new Set(paths)].filter((path) => isIn([...czech], path));
  expect(used.length).toBeGreaterThan(10);
  expect(used.filter((path) => !isIn(downloaded, path))).toEqual([]);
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
  expect(keys.filter((key) => !isKey(key))).toEqual([]);
});

test("Czech is the default, with its three plural forms", () => {
  expect([1, 3, 5, 0].map((count) => plural("common.pickupCount", count))).toEqual([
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
