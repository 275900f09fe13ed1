import { repricedPeriod } from "./priceChanges";

const january = { validFrom: "2027-01-01", price: "100.00" };
const march = { validFrom: "2027-03-01", price: "120.00" };

test.each([
  ["a price typed another way", [{ ...january, price: "100" }, march], undefined],
  [
    "a corrected old price",
    [{ ...january, price: "90" }, march],
    { fromDate: "2027-01-01", toDate: "2027-02-28" },
  ],
  [
    "a rise dated back",
    [january, { ...march, validFrom: "2027-02-10" }],
    { fromDate: "2027-02-10", toDate: "2027-02-28" },
  ],
  ["a removed rise", [january], { fromDate: "2027-03-01" }],
])("%s", (_, after, period) => {
  expect(repricedPeriod([january, march], after)).toEqual(period);
});
