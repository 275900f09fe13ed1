import { seesOffice } from "../../api/rights";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { Tag, type Tone } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay, formatMoney } from "../../i18n/format";
import { FromStatement } from "../bank/Transfer";
import { BankButton } from "../bank/waiting";
import { customerTarget } from "../customers/work";
import { allocations, amount, date, f, method, note, type Payment } from "./fields";

const TONES: Record<Payment["kind"], Tone> = {
  payment: "success",
  refund: "info",
  writeOff: "warning",
};

function KindTag({ kind, reversedOn, customerId }: Payment) {
  if (reversedOn) {
    return (
      <Tag label={t(customerId ? "payments.reversed" : "bank.piles.setAside")} tone="neutral" />
    );
  }
  if (!customerId) return <Tag label={t("payments.unmatched")} tone="warning" />;
  return <Tag label={t(`payments.kinds.${kind}`)} tone={TONES[kind]} />;
}

const kind = f.choice("kind", "invoices.kind", "payments.kinds", {
  required: true,
  initial: () => "payment",
  fixed: true,
  show: (payment) => <KindTag {...payment} />,
});
const customer = f.reference("customerId", customerTarget, { shownIf: seesOffice });
const symbol = f.text("variableSymbol", "invoices.symbol", {
  hint: "payments.symbolHint",
  fixed: true,
  when: (values) => values.kind === "payment",
});
const fate = [
  f.text("receiptNumber", "payments.receipt"),
  f.money("rounding", "payments.rounding", {
    show: ({ rounding }) => Number(rounding) !== 0 && formatMoney(rounding),
  }),
  f.money("effect", "payments.effect"),
  f.day("reversedOn", "payments.reversedOn"),
];

export const payments: Descriptor<Payment> = {
  name: "payments",
  labels: { list: "payments.list", create: "payments.create", empty: "payments.empty" },
  removal: {
    action: "payments.reverse",
    consequence: "payments.reversing",
    applies: (payment) => !payment.reversedOn,
  },
  isEditable: (payment) => !payment.reversedOn,
  titleOf: (payment) =>
    dotted(
      t(`payments.kinds.${payment.kind}`),
      formatMoney(payment.amount),
      formatDay(payment.date),
    ),
  sort: { field: "date", order: "DESC" },
  columns: [date, customer, amount, symbol, allocations, method, kind],
  moreColumns: [...fate, note],
  mainFilters: [customer],
  filters: [kind, method, f.flagFilter("isReversed", "payments.reversed"), ...f.periodFilters()],
  sections: [
    {
      fields: [kind, customer, date, amount, method, symbol, ...fate.map(shownOnly)].concat(
        allocations,
        note,
      ),
    },
  ],
  ListActions: BankButton,
  Details: FromStatement,
  Actions: ({ record: { id, receiptNumber } }) =>
    receiptNumber && (
      <DownloadButton
        label={t("payments.receipt")}
        path={`payments/${id}/receipt`}
        name={`${receiptNumber}.pdf`}
      />
    ),
};
