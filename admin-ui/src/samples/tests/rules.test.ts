/** @jest-environment node */
import { employees } from "../gallery/data";
import { daysAhead, numbered } from "../invented/random";
import { call, get, idsOf, records, startAfresh } from "./calling";

beforeEach(startAfresh);

describe("e-mail", () => {
  test.each([
    ["", [1, 2, 3, 4, 5, 6, 7]],
    ["folder=sent", [8, 9]],
    ["folder=starred", [3, 8]],
    ["folder=trash", [14]],
    ["label=company", [1, 3]],
    ["q=LUNCH", [2]],
  ])("?%s lists %j, newest first", async (query, ids) => {
    records.emails.reverse();
    expect(idsOf((await get(`/apps/email/emails?${query}`)).emails)).toEqual(ids);
  });

  test.each([
    [{}, { inbox: 3, draft: 2, spam: 1 }],
    [{ isRead: true }, { inbox: 1, draft: 2, spam: 0 }],
    [{ folder: "draft" }, { inbox: 1, draft: 5, spam: 0 }],
    [
      { folder: "trash", isStarred: true },
      { inbox: 1, draft: 2, spam: 0 },
    ],
  ])("setting %j in bulk leaves the counts %j", async (dataToUpdate, counts) => {
    await call("POST /apps/email/update-emails", { emailIds: [1, 2, 12], dataToUpdate });
    expect(await get("/apps/email/get-email?id=2")).toMatchObject(dataToUpdate);
    expect((await get("/apps/email/emails")).emailsMeta).toEqual(counts);
  });

  test("a label toggles on each mail by itself", async () => {
    await call("POST /apps/email/update-emails-label", { emailIds: [1, 2], label: "company" });
    expect(records.emails.slice(0, 2).map(({ labels }) => labels)).toEqual([
      [],
      ["personal", "company"],
    ]);
  });

  test.each([
    ["dir=next&emailId=1", { id: 3, hasPreviousMail: true, hasNextMail: false }],
    ["dir=previous&emailId=3", { id: 1, hasPreviousMail: false, hasNextMail: true }],
  ])("%s steps through the last list", async (query, email) => {
    await get("/apps/email/emails?label=company");
    expect(await get(`/apps/email/paginate-email?${query}`)).toMatchObject(email);
  });
});

describe("chat", () => {
  test("opening a chat resets its unseen count", async () => {
    const unseen = async () =>
      (await get("/apps/chat/chats-and-contacts")).chatsContacts.map(({ chat }) => chat.unseenMsgs);
    expect(await unseen()).toEqual([0, 1, 1]);
    await get("/apps/chat/get-chat?id=2");
    expect(await unseen()).toEqual([0, 0, 1]);
  });

  test.each([
    [1, false],
    [5, true],
  ])("a message to contact %i is the profile user's, sent now; new chat: %s", async (id, isNew) => {
    const before = new Date().toISOString();
    const { response } = (
      await call("POST /apps/chat/send-msg", { obj: { message: "Hi", contact: { id } } })
    ).body;
    const me = await get("/apps/chat/users/profile-user");
    expect(response).toMatchObject({ id, newMessageData: { message: "Hi", senderId: me.id } });
    expect([response.newMessageData.time >= before, "chat" in response, me.role]).toEqual([
      true,
      isNew,
      "admin",
    ]);
    expect((await get(`/apps/chat/get-chat?id=${id}`)).chat.messages.at(-1)).toEqual(
      response.newMessageData,
    );
  });
});

describe("todo", () => {
  const listed = async (query) => idsOf(await get(`/apps/todo/tasks?${query}`));

  test.each([
    ["", [9, 7, 6, 5, 4, 3, 2, 1]],
    ["filter=important", [5, 3]],
    ["filter=completed", [6, 2]],
    ["filter=deleted", [8]],
    ["tag=team", [9, 4, 2]],
    ["q=LEASE", [3]],
    ["sortBy=title-asc", [4, 2, 5, 1, 9, 3, 7, 6]],
    ["sortBy=title-desc", [6, 7, 3, 9, 1, 5, 2, 4]],
    ["sortBy=assignee", [5, 3, 1, 6, 4, 9, 2, 7]],
    ["sortBy=due-date", [2, 6, 5, 1, 9, 7, 3, 4]],
  ])("?%s lists %j", async (query, ids) => {
    expect(await listed(query)).toEqual(ids);
  });

  test.each([
    ["POST /apps/todo/add-tasks", { title: "Sweep" }, "q=sweep", [10]],
    ["POST /apps/todo/update-task", { id: 1, isCompleted: true }, "filter=completed", [6, 2, 1]],
    ["POST /apps/todo/update-task", { id: 5, isImportant: false }, "filter=important", [3]],
    ["DELETE /apps/todo/delete-task?taskId=1", undefined, "filter=deleted", [8, 1]],
  ])("after %s %j, ?%s lists %j", async (line, task, query, ids) => {
    expect((await call(line, { task })).body).toMatchObject(task ? { task } : {});
    expect(await listed(query)).toEqual(ids);
  });
});

describe("calendar", () => {
  const family = { extendedProps: { calendar: "Family" } };

  test.each([
    ["calendars=Business", [1, 3, 6]],
    ["calendars=Holiday,ETC", [5, 7]],
    ["calendars=Personal&calendars=Family", [2, 4, 8, 9]],
    ["calendars=", []],
  ])("?%s lists %j", async (query, ids) => {
    expect(idsOf(await get(`/apps/calendar/events?${query}`))).toEqual(ids);
  });

  test.each([
    ["POST /apps/calendar/add-event", family, [4, 8, 10]],
    ["POST /apps/calendar/update-event", { id: 1, ...family }, [1, 4, 8]],
    ["DELETE /apps/calendar/remove-event?id=4", undefined, [8]],
  ])("%s changes the family's events", async (line, event, ids) => {
    await call(line, { event });
    expect(idsOf(await get("/apps/calendar/events?calendars=Family"))).toEqual(ids);
  });
});

describe("lists", () => {
  test.each([
    ["/api/users/list/data", "users", 10, 36],
    ["/apps/invoice/invoices", "invoices", 10, 32],
    ["/apps/ecommerce/products", "products", 9, 27],
  ])("%s pages its %s by %i", async (path, name, size, total) => {
    const all = (await get(`${path}?perPage=100`))[name];
    expect(all).toHaveLength(total);
    expect(await get(path)).toMatchObject({ [name]: all.slice(0, size), total });
    expect((await get(`${path}?page=2`))[name]).toEqual(all.slice(size, 2 * size));
  });

  test.each([
    ["/api/users/list/data?q=BORIS", "users", (user) => user.fullName.startsWith("Boris")],
    ["/api/users/list/data?role=editor", "users", (user) => user.role === "editor"],
    ["/api/users/list/data?currentPlan=team", "users", (user) => user.currentPlan === "team"],
    ["/api/users/list/data?status=active", "users", (user) => user.status === "active"],
    [
      "/apps/invoice/invoices?q=copperleaf",
      "invoices",
      (invoice) => invoice.client.company === "Copperleaf",
    ],
    ["/apps/invoice/invoices?status=paid", "invoices", (invoice) => invoice.balance === 0],
  ])("%s filters", async (address, name, matches) => {
    const expected = records[name].filter(matches);
    expect(expected).not.toEqual([]);
    expect(await get(`${address}&perPage=100`)).toMatchObject({
      [name]: expected,
      total: expected.length,
    });
  });

  test("a new user comes first, and a deleted one is gone", async () => {
    const { user } = (await call("POST /apps/users/add-user", { fullName: "Nora" })).body;
    await call("DELETE /apps/users/delete?id=1");
    expect((await get("/api/users/list/data?perPage=2")).users).toMatchObject([user, { id: 2 }]);
  });

  test("a deleted invoice is gone, and the clients are those of the first five", async () => {
    await call("DELETE /apps/invoice/delete?id=5032");
    const { allData } = await get("/apps/invoice/invoices?q=nobody");
    expect([allData.length, allData[0].id]).toEqual([31, 5031]);
    expect(await get("/api/invoice/clients")).toEqual(
      allData.slice(0, 5).map(({ client }) => client),
    );
  });
});

describe("shop", () => {
  test.each([
    ["", (a, b) => b.id - a.id],
    ["featured", (a, b) => b.id - a.id],
    ["price-asc", (a, b) => a.price - b.price],
    ["price-desc", (a, b) => b.price - a.price],
  ])("sortBy=%s", async (sortBy, order) => {
    const { products } = await get(`/apps/ecommerce/products?perPage=100&sortBy=${sortBy}`);
    expect(products).toEqual(products.toSorted(order));
  });

  test.each([
    ["cart", "isInCart", [13, 2]],
    ["wishlist", "isInWishlist", [23, 3, 2]],
  ])("the %s takes a product once, and gives one up", async (list, flag, ids) => {
    const path = `/apps/ecommerce/${list}`;
    await call(`POST ${path}`, { productId: 2 });
    await call(`POST ${path}`, { productId: 2 });
    await call(`DELETE ${path}/${records[list][0].productId}`);
    expect(idsOf((await get(path)).products)).toEqual(ids);
    expect((await get("/apps/ecommerce/products/2")).product[flag]).toBe(true);
  });

  test.each([
    ["qty", 1, 1],
    ["rating", 1, 5],
    ["discountPercentage", 3, 20],
    ["offers", 1, 4],
    ["shippingDate", daysAhead(1), daysAhead(8)],
  ])("%s in the cart is from %s to %s", async (field, least, most) => {
    await Promise.all(
      numbered(27, (productId) => call("POST /apps/ecommerce/cart", { productId })),
    );
    const { products } = await get("/apps/ecommerce/cart");
    expect(
      products.filter((product) => product[field] >= least && product[field] <= most),
    ).toHaveLength(27);
  });
});

test("a bookmark toggles", async () => {
  const titles = async () => (await get("/api/bookmarks/data")).bookmarks.map(({ title }) => title);
  expect(await titles()).toEqual(["Email", "Chat", "Todo", "Calendar"]);
  for (const id of [1, 4]) await call("POST /api/bookmarks/update", { id });
  expect(await titles()).toEqual(["Analytics", "Email", "Todo", "Calendar"]);
});

test("the FAQ gives only matching questions, in their topics, and does not search answers", async () => {
  const topics = Object.entries(await get("/faq/data?q=HOW%20long"));
  expect(topics.map(([name, { qandA }]) => [name, qandA.length])).toEqual([
    ["delivery", 1],
    ["productServices", 1],
  ]);
  expect(await get("/faq/data?q=courier")).toEqual({});
});

const CATEGORIES = [
  "Account Settings",
  "API Questions",
  "Billing",
  "Copyright & Legal",
  "Mobile Apps",
  "Using KnowHow",
];
const plan = (monthlyPrice, perMonth, totalAnnual, popular, ...benefits) => ({
  monthlyPrice,
  yearlyPlan: { perMonth, totalAnnual },
  popular,
  planBenefits: expect.arrayContaining(benefits),
});

test.each([
  ["/apps/ecommerce/products?q=MUG", { total: 3 }],
  [
    "/apps/ecommerce/products/1",
    { product: { colorOptions: ["primary", "success", "warning", "danger", "info"] } },
  ],
  ["/faq/data/category", CATEGORIES.map((title) => ({ title }))],
  ["/faq/data/question?slug=when-am-i-billed", { title: "When am I billed?" }],
  [
    "/pricing/data",
    {
      basicPlan: plan(0, 0, 0, false, "100 responses a month", "Up to 2 subdomains"),
      standardPlan: plan(49, 40, 480, true),
      enterprisePlan: plan(99, 80, 960, false, "5GB file storage"),
    },
  ],
  ["/blog/list/data/edit?id=2", { id: 2, status: "Published" }],
  [
    "/card/card-analytics/support-tracker",
    { last_days: ["Last 28 Days", "Last Month", "Last Year"] },
  ],
  ["/card/card-analytics/revenue-report", { years: ["2020", "2019", "2018"] }],
])("%s has the template's values", async (address, expected) => {
  expect(await get(address)).toMatchObject(expected);
});

test("there are 100 different employees", () => {
  expect(new Set(employees.map(({ email }) => email)).size).toBe(100);
});
