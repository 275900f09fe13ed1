import { Hono } from "hono";
import { accountCalls } from "../account/calls";
import { blogCalls } from "../blog/calls";
import { calendarCalls } from "../calendar/calls";
import { chatCalls } from "../chat/calls";
import { cardCalls } from "../dashboards/calls";
import { emailCalls } from "../email/calls";
import { helpCalls } from "../help/calls";
import { invoiceCalls } from "../invoices/calls";
import { loginCalls } from "../login/calls";
import { searchCalls } from "../search/calls";
import { shopCalls } from "../shop/calls";
import { todoCalls } from "../todo/calls";
import { userCalls } from "../users/calls";
import type { Records } from "./records";

const APPS = [
  accountCalls,
  blogCalls,
  calendarCalls,
  cardCalls,
  chatCalls,
  emailCalls,
  helpCalls,
  invoiceCalls,
  loginCalls,
  searchCalls,
  shopCalls,
  todoCalls,
  userCalls,
];
// Tells a path that is no sample call from a sample call that answers 404.
const UNKNOWN = "X-Unknown-Call";

/**
 * A `fetch` that answers the template's calls from these records, and leaves any other to the real server.
 * The global one stays as it is, since the template's `/api/users/user` collides with the product's `/api/users/{id}`.
 */
export function fetchFrom(records: Records) {
  const server = new Hono().notFound((c) => c.body(null, 404, { [UNKNOWN]: "1" }));
  for (const calls of APPS) server.route("/", calls(records));
  return async (address: string, options?: RequestInit) => {
    const response = await server.request(address, options);
    return response.headers.has(UNKNOWN) ? fetch(address, options) : response;
  };
}
