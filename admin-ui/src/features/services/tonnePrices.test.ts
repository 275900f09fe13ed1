import { perKilogram, perTonne } from "./tonnePrices";

test.each([
  ["1234.56", "1.23456"],
  ["800", "0.8"],
  ["0.07", "0.00007"],
  ["35000", "35"],
  ["0", "0"],
])("%s a tonne is %s a kilogram, to the last digit", (tonne, kilogram) => {
  expect([perKilogram(tonne), perTonne(kilogram)]).toEqual([kilogram, tonne]);
});

test("what is no number is left for the server to refuse", () => {
  expect(["", "abc", "1.2.3"].map(perKilogram)).toEqual(["", "abc", "1.2.3"]);
});
