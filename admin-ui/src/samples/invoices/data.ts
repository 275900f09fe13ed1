import { person } from "../invented/people";
import { daysAhead, numbered, seeded } from "../invented/random";

const STATUSES = ["Paid", "Downloaded", "Sent", "Draft", "Partial Payment", "Past Due"] as const;
export type InvoiceStatus = (typeof STATUSES)[number];
const SERVICES = [
  "Catalogue design",
  "Shop maintenance",
  "Product photography",
  "Staff workshop",
  "Translation",
];
const STREETS = ["Orchard Lane", "Mill Road", "Harbour Street", "Linden Square"];

export const bank = {
  bankName: "Example Savings Bank",
  country: "Czechia",
  iban: "CZ00 0000 0000 0012 3456 7890",
  swiftCode: "EXAMCZ00",
};

export const balanceOf = (status: InvoiceStatus, total: number): string | 0 =>
  status === "Paid" ? 0 : `$${status === "Partial Payment" ? total / 2 : total}`;

export function invoices() {
  const { between, pick } = seeded(2);
  return numbered(32, (number) => {
    const { fullName, company, email, country, contact, avatar } = person(number + 40);
    const invoiceStatus = STATUSES[number % STATUSES.length]!;
    const total = between(20, 480) * 10;
    const age = number * 2;
    return {
      id: 5033 - number,
      issuedDate: daysAhead(-age),
      client: {
        address: `${between(1, 90)} ${pick(STREETS)}`,
        company,
        companyEmail: email,
        country,
        contact,
        name: fullName,
      },
      service: pick(SERVICES),
      total,
      avatar,
      invoiceStatus,
      balance: balanceOf(invoiceStatus, total),
      dueDate: daysAhead((invoiceStatus === "Past Due" ? 7 : 70) - age),
    };
  });
}

export type Invoice = ReturnType<typeof invoices>[number];
