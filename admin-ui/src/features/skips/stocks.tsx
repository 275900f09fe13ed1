import type { Api } from "../../api/types";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { formatNumber, formatSkipSize } from "../../i18n/format";

type Stock = Api["SkipStock"];
const f = fieldKinds<Stock>();

const sizeOf = (stock: Stock) => formatSkipSize(stock.containerLitres);

function InTheYard({ owned, onSite, ordered }: Stock) {
  const count = formatNumber(owned - onSite);
  return owned - onSite > ordered ? count : <Tag label={count} tone="warning" />;
}

const fields = [
  f.number("containerLitres", "services.containerLitres", {
    required: true,
    isNumeric: false,
    hint: "skips.sizeHint",
    show: (stock) => `${formatNumber(stock.containerLitres)} l (${sizeOf(stock)})`,
  }),
  f.number("owned", "skips.owned", { required: true }),
  shownOnly(f.number("onSite", "skips.states.onSite")),
  f.custom("inYard", "skips.inYard", { isNumeric: true, show: InTheYard }),
  shownOnly(f.number("ordered", "skips.states.ordered")),
];

export const skipStocks: Descriptor<Stock> = {
  name: "skipStocks",
  labels: { list: "skips.stock", create: "skips.newSize", empty: "skips.noStock" },
  removal: { action: "crud.remove", consequence: "skips.stockGoes" },
  titleOf: sizeOf,
  sort: { field: "containerLitres", order: "ASC" },
  columns: fields,
  sections: [{ fields }],
};
