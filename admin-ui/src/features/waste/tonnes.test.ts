import { subtotalsByCode, sumOf, tonnesFormatFor } from "./tonnes";

const row = (wasteCode, tonnes) => ({ wasteCode, tonnes, estimatedTonnes: 0 });

test("rows that would round apart are shown to the gram, and add up to their subtotals and total", () => {
  const rows = [row("200301", 0.6156), row("200101", 0.6157), row("200301", 0.6157)];
  const format = tonnesFormatFor(rows);
  expect(rows.map(({ tonnes }) => format(tonnes))).toEqual(["0,615600", "0,615700", "0,615700"]);
  expect(subtotalsByCode(rows).map(({ wasteCode, tonnes }) => [wasteCode, format(tonnes)])).toEqual(
    [
      ["200101", "0,615700"],
      ["200301", "1,231300"],
    ],
  );
  expect(format(sumOf(rows).tonnes)).toBe("1,847000");
});

test("whole kilograms take three decimals", () => {
  const rows = [row("200301", 0.1), row("200301", 0.2)];
  expect(tonnesFormatFor(rows)(sumOf(rows).tonnes)).toBe("0,300");
});
