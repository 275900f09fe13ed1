import { repricedByOffer } from "./offerChanges";

const offer = { customerId: 1, serviceId: 2, validFrom: "2027-01-15", validTo: "2027-06-30" };

test.each([
  ["a new price", { price: "90", effectiveFrom: "2027-03-01" }, [["2027-03-01", "2027-06-30"]]],
  ["an earlier start", { validFrom: "2027-01-01" }, [["2027-01-01", "2027-01-14"]]],
  ["no start", { validFrom: null }, [[undefined, "2027-01-14"]]],
  ["an earlier end", { validTo: "2027-01-31" }, [["2027-02-01", "2027-06-30"]]],
  ["no end", { validTo: null }, [["2027-07-01", undefined]]],
  ["nothing", {}, []],
])("the days that %s reaches", (_, edit, periods) => {
  expect(repricedByOffer(offer, edit).map(({ fromDate, toDate }) => [fromDate, toDate])).toEqual(
    periods,
  );
});
