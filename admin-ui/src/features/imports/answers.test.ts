import { forAnyWeekdays, onWeekdays } from "./answers";

test("an answer on the example's weekdays is kept for any, and another choice as it is", () => {
  const rules = onWeekdays([{ every: "evenWeek" }, { every: "month", dayOfMonth: 5 }], [3]);
  expect(rules).toEqual([
    { every: "evenWeek", weekdays: [3] },
    { every: "month", dayOfMonth: 5 },
  ]);
  expect(forAnyWeekdays(rules, [3])[0]).toEqual({ every: "evenWeek" });
  expect(forAnyWeekdays(rules, [1])).toEqual(rules);
  expect(forAnyWeekdays(rules, [])).toEqual(rules);
});
