import { isUnclear } from "./paper";

test.each(["1.250", "1,250", "12 kg", "-5"])("%j is asked about", (typed) => {
  expect(isUnclear(typed)).toBe(true);
});

test.each(["", "1250", "1 250", "1,25", "0,125"])("%j is taken as it stands", (typed) => {
  expect(isUnclear(typed)).toBe(false);
});
