import { Hono, type Context } from "hono";
import { contains, missing, withId } from "../server/listing";
import type { Email, Label } from "./data";

export type ListedEmail = Email & { hasPreviousMail: boolean; hasNextMail: boolean };
export type Mailbox = { emails: ListedEmail[]; emailsMeta: Record<string, number> };

const isIn = (folder: string, email: Email) =>
  folder === "starred" ? email.isStarred && email.folder !== "trash" : email.folder === folder;

export function emailCalls({ emails }: { emails: Email[] }) {
  const find = ({ q, folder, label }: Record<string, string>) =>
    emails
      .filter(
        (email) => isIn(folder || "inbox", email) && contains(q, email.subject, email.from.name),
      )
      .filter((email) => !label || email.labels.includes(label as Label))
      .sort((a, b) => b.time.localeCompare(a.time));
  // "Previous" and "next" mean in the list that was last asked for.
  let listed = find({});

  function placed(email: Email): ListedEmail {
    const index = listed.indexOf(email);
    return {
      ...email,
      hasPreviousMail: index > 0,
      hasNextMail: index >= 0 && index < listed.length - 1,
    };
  }
  const answer = (c: Context, email?: Email) => (email ? c.json(placed(email)) : missing(c));
  const chosen = (ids: number[]) => emails.filter((email) => ids.includes(email.id));
  const unread = (folder: string) =>
    emails.filter((email) => isIn(folder, email) && !email.isRead).length;

  return new Hono()
    .basePath("/apps/email")
    .get("/emails", (c) => {
      listed = find(c.req.query());
      const emailsMeta = {
        inbox: unread("inbox"),
        draft: find({ folder: "draft" }).length,
        spam: unread("spam"),
      };
      return c.json({ emails: listed.map(placed), emailsMeta } satisfies Mailbox);
    })
    .post("/update-emails", async (c) => {
      const { emailIds, dataToUpdate } = await c.req.json();
      for (const email of chosen(emailIds)) Object.assign(email, dataToUpdate);
      return c.json({});
    })
    .post("/update-emails-label", async (c) => {
      const { emailIds, label } = await c.req.json();
      for (const email of chosen(emailIds)) {
        const others = email.labels.filter((other) => other !== label);
        email.labels = email.labels.includes(label) ? others : [...others, label];
      }
      return c.json({});
    })
    .get("/get-email", (c) => answer(c, withId(emails, c.req.query("id"))))
    .get("/paginate-email", (c) => {
      const index = listed.findIndex((email) => email.id === Number(c.req.query("emailId")));
      return answer(
        c,
        index < 0 ? undefined : listed[index + (c.req.query("dir") === "previous" ? -1 : 1)],
      );
    });
}
