import { can } from "../api/rights";
import { isAvailable } from "../crud/descriptor";
import { allDescriptors } from "./descriptors";

/** Who may open each hand-written page. A generated one goes by its descriptor. */
const PAGES = {
  "/order": () => can("order", "desk"),
  "/board": () => can("read", "board"),
  "/week": () => can("week", "rounds"),
  "/route": () => can("day", "routes"),
  "/bank": () => can("queue", "bank"),
  "/closing": () => can("run", "invoices"),
  "/debtors": () => can("list", "debtors"),
  "/reminding": () => can("send", "reminders"),
  "/import": () => can("start", "imports"),
  "/addresses": () => can("locate", "addresses"),
  "/roads": () => can("upload", "roads"),
  "/company": () => can("read", "company"),
  "/calendar": () => can("read", "calendar"),
  "/statistics": () => can("read", "statistics"),
  "/waste": () => can("read", "wasteRecords"),
  "/settings": () => true,
};

export type PagePath = keyof typeof PAGES;

/** Whether an address leads to a page that exists, but not for this user. */
export function isRefused(address: string) {
  const name = address.split(/[/?]/)[1];
  const descriptor = allDescriptors.find((each) => each.name === name);
  if (descriptor) return !isAvailable(descriptor);
  const mayOpen = PAGES[`/${name}` as PagePath] as (() => boolean) | undefined;
  return mayOpen ? !mayOpen() : false;
}
