import type { Api } from "../../api/types";
import { region } from "../../i18n/locale";

type Row = Api["WasteRecord"];
export type Weights = Pick<Row, "tonnes" | "estimatedTonnes">;

const GRAMS = 1_000_000;
const gramsOf = (tonnes: number) => Math.round(tonnes * GRAMS);

/** In whole grams, since fractions of a tonne would not add up exactly. */
export function sumOf(rows: Weights[]): Weights {
  const sum = (name: keyof Weights) =>
    rows.reduce((grams, row) => grams + gramsOf(row[name]), 0) / GRAMS;
  return { tonnes: sum("tonnes"), estimatedTonnes: sum("estimatedTonnes") };
}

export function subtotalsByCode(rows: Row[]) {
  const byCode = new Map<string, Row[]>();
  for (const row of rows) {
    if (!byCode.has(row.wasteCode)) byCode.set(row.wasteCode, []);
    byCode.get(row.wasteCode)!.push(row);
  }
  return [...byCode.keys()].sort().map((wasteCode) => {
    const ofCode = byCode.get(wasteCode)!;
    return { wasteCode, wasteName: ofCode[0]!.wasteName, rows: ofCode, ...sumOf(ofCode) };
  });
}

/** Shows these rows and their sums to the kilogram, or to the gram where rounded rows might not add up. */
export function tonnesFormatFor(rows: Weights[]) {
  const hasGrams = rows.some(
    (row) => gramsOf(row.tonnes) % 1000 || gramsOf(row.estimatedTonnes) % 1000,
  );
  return new Intl.NumberFormat(region, { minimumFractionDigits: hasGrams ? 6 : 3 }).format;
}
