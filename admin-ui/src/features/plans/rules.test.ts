import { asKind, presetRules, sentenceOf } from "./rules";

test.each([
  [[], "Na výzvu"],
  [[{ every: "evenWeek", weekdays: [1, 4] }], "Sudé týdny: pondělí a\u00a0čtvrtek"],
  [
    [{ every: "nWeeks", interval: 5, anchor: "2027-01-04", weekdays: [1] }],
    "Jednou za 5 týdnů: pondělí, počítáno od 4. 1. 2027",
  ],
  [[{ every: "month", ordinal: -1, weekdays: [5] }], "Každý měsíc: poslední pátek"],
  [
    presetRules("seasons", [{ weekdays: [2] }]),
    "Každý týden: úterý, od 1. 4. do 31. 10.; Sudé týdny: úterý, od 1. 11. do 31. 3.",
  ],
])("%j reads as %s", (rules, sentence) => {
  expect(sentenceOf(rules)).toBe(sentence);
});

test("a rule of another kind keeps only what applies to it", () => {
  const monthly = { every: "month", ordinal: 2, weekdays: [5] };
  expect([asKind("oddWeek", monthly), asKind("dayOfMonth", monthly)]).toEqual([
    { every: "oddWeek", weekdays: [5] },
    { every: "month", dayOfMonth: 1 },
  ]);
});
