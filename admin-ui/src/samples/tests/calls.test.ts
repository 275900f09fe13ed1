/** @jest-environment node */
import { call, get, startAfresh } from "./calling";

beforeEach(startAfresh);

const EMAIL =
  "id from.email from.name from.avatar to.0.name to.0.email subject cc bcc message attachments.0.fileName attachments.0.thumbnail attachments.0.url attachments.0.size isStarred labels time replies folder isRead hasPreviousMail hasNextMail";
const CONTACT = "id fullName role about avatar status";
const USER = "id fullName company role username country contact email currentPlan status avatar";
const CLIENT = "address company companyEmail country contact name";
const PRODUCT = "id name slug description brand price image hasFreeShipping rating";
const PLAN =
  "title img subtitle monthlyPrice yearlyPlan.perMonth yearlyPlan.totalAnnual planBenefits popular";
const STATISTICS =
  "orders-bar-chart profit-line-chart subscribers revenue sales orders site-traffic active-users newsletter";

// Each read, with the fields that stand at each place in its answer.
test.each([
  ["/api/autocomplete/data", { "autoComplete.0": "title rank id" }],
  [
    "/api/main-search/data",
    { "searchArr.1.data.0": "title by size file", "searchArr.2.data.0": "title email img date" },
  ],
  [
    "/api/bookmarks/data",
    { "suggestions.0": "id target title icon link isBookmarked", "bookmarks.0": "id link" },
  ],
  ["/apps/email/emails", { "emails.0": EMAIL, emailsMeta: "inbox draft spam" }],
  ["/apps/email/get-email?id=1", { "": EMAIL }],
  ["/apps/email/paginate-email?dir=previous&emailId=2", { "": EMAIL }],
  [
    "/apps/chat/chats-and-contacts",
    { "chatsContacts.0": CONTACT, "contacts.0": CONTACT, profileUser: "id avatar" },
  ],
  [
    "/apps/chat/users/profile-user",
    { "": CONTACT, settings: "isTwoStepAuthVerificationEnabled isNotificationsOn" },
  ],
  [
    "/apps/chat/get-chat?id=1",
    { chat: "id userId unseenMsgs", "chat.messages.0": "message time senderId", contact: CONTACT },
  ],
  [
    "/apps/todo/tasks",
    {
      0: "id title dueDate description assignee.fullName assignee.avatar tags isCompleted isDeleted isImportant",
    },
  ],
  ["/apps/calendar/events", { 0: "id url title start end allDay extendedProps.calendar" }],
  ["/api/users/list/all-data", { 0: USER }],
  ["/api/users/list/data", { "": "total", "users.0": USER }],
  ["/api/users/user?id=2", { user: USER }],
  [
    "/apps/invoice/invoices",
    {
      "": "allData total",
      "invoices.0": "id issuedDate service total avatar invoiceStatus balance dueDate",
    },
  ],
  [
    "/api/invoice/invoices/5030",
    { "invoice.client": CLIENT, paymentDetails: "totalDue bankName country iban swiftCode" },
  ],
  ["/api/invoice/clients", { 0: CLIENT }],
  [
    "/apps/ecommerce/products",
    {
      "": "total",
      "products.0": PRODUCT,
      "userWishlist.0": "id productId",
      "userCart.0": "id productId qty",
    },
  ],
  ["/apps/ecommerce/products/1", { product: `${PRODUCT} isInWishlist isInCart colorOptions` }],
  ["/apps/ecommerce/wishlist", { "products.0": PRODUCT }],
  [
    "/apps/ecommerce/cart",
    { "products.0": `${PRODUCT} qty shippingDate offers discountPercentage` },
  ],
  [
    "/account-setting/data",
    {
      general: "avatar username fullName email company",
      info: "bio dob country website phone",
      "social.socialLinks": "twitter facebook google linkedIn instagram quora",
      "social.connections": "twitter google facebook github",
      notification:
        "commentOnArticle answerOnForm followMe newAnnouncements productUpdates blogDigest",
    },
  ],
  [
    "/profile/data",
    {
      "": "suggestedPages twitterFeeds latestPhotos suggestions.0.mutualFriend",
      header: "avatar username designation coverImg",
      userAbout: "about joined lives email website",
      "posts.0": "likes youLiked comments share likedUsers detailedComments",
      "polls.0": "name result votedUser",
    },
  ],
  [
    "/faq/data",
    {
      "": "delivery cancellationReturn myOrders productServices",
      payment: "icon title subtitle qandA.0.question qandA.0.ans",
    },
  ],
  ["/faq/data/knowledge_base", { 5: "id category img title desc" }],
  ["/faq/data/category", { 0: "id title icon iconColor", "0.questions.0": "id question slug" }],
  ["/faq/data/question", { "": "title lastUpdated content", "relatedQuestions.0": "id question" }],
  [
    "/pricing/data",
    { basicPlan: PLAN, standardPlan: PLAN, enterprisePlan: PLAN, "qandA.0": "question ans" },
  ],
  ["/blog/list/data", { 0: "img title id avatar userFullName blogPosted tags excerpt comment" }],
  [
    "/blog/list/data/sidebar",
    { "recentPosts.0": "img title id createdTime", "categories.0": "category icon" },
  ],
  [
    "/blog/list/data/detail",
    {
      blog: "img title avatar userFullName createdTime tags content comments bookmarked",
      "comments.0": "avatar userFullName commentedAt commentText",
    },
  ],
  [
    "/blog/list/data/edit",
    {
      "": "avatar userFullName createdTime blogTitle slug status excerpt featuredImage",
      "blogCategories.0": "value label",
    },
  ],
  [
    "/card/card-analytics/support-tracker",
    { "": "totalTicket newTicket openTicket responseTime last_days" },
  ],
  ["/card/card-analytics/avg-sessions", { "": "sessions last_days" }],
  ["/card/card-analytics/revenue-report", { "": "years series.2018.0.data" }],
  ["/card/card-analytics/goal-overview", { "": "completed inProgress" }],
  ["/card/card-analytics/revenue", { "series.0": "name data" }],
  ["/card/card-analytics/product-orders", { "": "finished pending rejected" }],
  ["/card/card-analytics/sessions-device", { "devices.0": "name usage upDown" }],
  ["/card/card-analytics/customers", { "": "New Returning Referrals" }],
  ...STATISTICS.split(" ").map((name) => [
    `/card/card-statistics/${name}`,
    { "series.0": "name data" },
  ]),
])("GET %s", async (address, places) => {
  const answer = await get(address);
  for (const [place, fields] of Object.entries(places)) {
    for (const field of fields.split(" "))
      expect(answer).toHaveProperty(place ? `${place}.${field}` : field);
  }
});

test.each([
  ["POST /api/bookmarks/update", 200, { id: 1 }],
  ["POST /apps/email/update-emails", 200, { emailIds: [1], dataToUpdate: { isRead: true } }],
  ["POST /apps/email/update-emails-label", 200, { emailIds: [1], label: "private" }],
  ["GET /apps/email/get-email?id=999", 404, undefined],
  ["GET /apps/email/paginate-email?dir=previous&emailId=1", 404, undefined],
  ["GET /apps/email/paginate-email?dir=next&emailId=7", 404, undefined],
  ["GET /apps/email/paginate-email?dir=next&emailId=999", 404, undefined],
  ["POST /apps/chat/send-msg", 201, { obj: { message: "Hi", contact: { id: 1 } } }],
  ["POST /apps/todo/add-tasks", 201, { task: { title: "Sweep" } }],
  ["POST /apps/todo/update-task", 200, { task: { id: 1 } }],
  ["DELETE /apps/todo/delete-task?taskId=1", 200, undefined],
  ["POST /apps/calendar/add-event", 201, { event: { title: "Fair" } }],
  ["POST /apps/calendar/update-event", 200, { event: { id: 1 } }],
  ["DELETE /apps/calendar/remove-event?id=1", 200, undefined],
  ["POST /apps/users/add-user", 201, { fullName: "Nora" }],
  ["DELETE /apps/users/delete?id=1", 200, undefined],
  ["DELETE /apps/invoice/delete?id=5030", 200, undefined],
  ["GET /apps/ecommerce/products/999", 404, undefined],
  ["POST /apps/ecommerce/wishlist", 201, { productId: 2 }],
  ["DELETE /apps/ecommerce/wishlist/3", 200, undefined],
  ["POST /apps/ecommerce/cart", 201, { productId: 2 }],
  ["POST /apps/ecommerce/cart", 404, { productId: 999 }],
  ["DELETE /apps/ecommerce/cart/1", 200, undefined],
])("%s answers %i without the server", async (line, status, body) => {
  const server = jest.spyOn(globalThis, "fetch").mockResolvedValue(Response.json({}));
  expect((await call(line, body)).status).toBe(status);
  expect(server).not.toHaveBeenCalled();
});

test.each([
  "GET /api/users/7",
  "GET /api/bookmarks",
  "PUT /api/users/user",
  "GET /card/card-analytics/other",
])("%s goes to the real server", async (line) => {
  const server = jest.spyOn(globalThis, "fetch").mockResolvedValue(Response.json("real"));
  const [method, address] = line.split(" ");
  expect((await call(line)).body).toBe("real");
  expect(server).toHaveBeenCalledWith(address, { method });
});
