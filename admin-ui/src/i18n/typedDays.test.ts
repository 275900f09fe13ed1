import { hasWholeYear, parseDay, parseTime } from "./typedDays";

test.each([
  "2. 3. 2027",
  "2.3.2027",
  "02/03/2027",
  "2.3.27",
  "2.3.",
  "2 3",
  "2,3",
  "0203",
  "02032027",
  "2027-03-02",
])("%s is the second of March", (typed) =>
  expect(parseDay(typed, "2027-12-31")).toBe("2027-03-02"),
);

test.each(["", "2", "31.2.2027", "3/25/2027", "2.3.202", "2.3.0027", "zítra"])(
  "%s is no date",
  (typed) => expect(parseDay(typed, "2027-01-01")).toBeUndefined(),
);

test("a date is whole only with all of its year", () => {
  expect(["2.3.20", "2.3.", "0203", "2027-03-1"].some(hasWholeYear)).toBe(false);
  expect(["2.3.2027", "02032027", "2027-03-10"].every(hasWholeYear)).toBe(true);
});

test("a time needs no colon", () => {
  expect(["7", "14", "730", "1430", "7.30", "7:30", "7h", "x"].map(parseTime)).toEqual([
    "07:00",
    "14:00",
    "07:30",
    "14:30",
    "07:30",
    "07:30",
    "07:00",
    "x",
  ]);
});
