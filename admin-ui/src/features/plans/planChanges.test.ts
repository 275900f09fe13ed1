import { repricedByPlanEdit } from "./planChanges";

const pause = { from: "2027-02-03", to: "2027-02-10" };
const planWith = (monthlyFee) => ({
  validFrom: "2027-01-01",
  validTo: null,
  pauses: [],
  terms: [{ monthlyFee }],
});

test.each([
  ["a note", "3100.00", { note: "Ring" }, undefined],
  ["a pause without a fee", null, { pauses: [pause] }, undefined],
  ["a pause under a fee", "3100.00", { pauses: [pause] }, ["2027-02-03", "2027-02-28"]],
  ["an end with the month", "3100.00", { validTo: "2027-01-31" }, ["2027-02-01", "2100-12-31"]],
  ["an end inside it", "3100.00", { validTo: "2027-01-10" }, ["2027-01-10", "2100-12-31"]],
  ["billing from later", null, { billFrom: "2027-01-20" }, ["2027-01-01", "2027-01-19"]],
  [
    "a price dated back",
    null,
    { price: "90", effectiveFrom: "2027-01-15" },
    ["2027-01-15", "2100-12-31"],
  ],
])("the charges that %s reaches", (_, fee, edit, period) => {
  expect(repricedByPlanEdit(planWith(fee), edit)).toEqual(
    period && { fromDate: period[0], toDate: period[1] },
  );
});
