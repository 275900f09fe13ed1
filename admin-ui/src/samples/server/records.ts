import { accountSettings } from "../account/data";
import { posts } from "../blog/data";
import { events } from "../calendar/data";
import { chats } from "../chat/data";
import { emails } from "../email/data";
import { invoices } from "../invoices/data";
import { accounts } from "../login/data";
import { shortcuts } from "../search/data";
import { cart, wishlist } from "../shop/data";
import { tasks } from "../todo/data";
import { users } from "../users/data";

/** Everything that can change, as it is when the page loads. */
export const freshRecords = () => ({
  accounts: accounts(),
  accountSettings: accountSettings(),
  cart: cart(),
  chats: chats(),
  emails: emails(),
  events: events(),
  invoices: invoices(),
  posts: posts(),
  shortcuts: shortcuts(),
  tasks: tasks(),
  users: users(),
  wishlist: wishlist(),
});

export type Records = ReturnType<typeof freshRecords>;
