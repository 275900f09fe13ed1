import { bucketsOf, periodBefore } from "./periods";

test.each([
  ["2027-03-01", "2027-03-31", "2027-02-01", "2027-02-28"],
  ["2028-01-01", "2028-12-31", "2027-01-01", "2027-12-31"],
  ["2027-03-02", "2027-03-29", "2027-02-02", "2027-03-01"],
])("before %s to %s comes %s to %s", (fromDate, toDate, ...before) => {
  expect(Object.values(periodBefore({ fromDate, toDate }))).toEqual(before);
});

test("a long period's bars are its months, cut to it", () => {
  expect(
    bucketsOf({ fromDate: "2027-01-15", toDate: "2027-04-02" })
      .buckets.map(Object.values)
      .join(" "),
  ).toBe("2027-01-15,2027-01-31 2027-02-01,2027-02-28 2027-03-01,2027-03-31 2027-04-01,2027-04-02");
});
