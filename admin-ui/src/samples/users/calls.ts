import { Hono } from "hono";
import { contains, fits, nextId, pageOf, remove, withId } from "../server/listing";
import type { User } from "./data";

const BLANK = {
  fullName: "",
  username: "",
  email: "",
  company: "",
  country: "",
  contact: "",
  avatar: "",
};
const USUAL = { role: "subscriber", currentPlan: "basic", status: "active" };

export const userCalls = ({ users }: { users: User[] }) =>
  new Hono()
    .get("/api/users/list/all-data", (c) => c.json(users))
    .get("/api/users/list/data", (c) => {
      const { q, role, currentPlan, status } = c.req.query();
      const found = users
        .filter((user) => contains(q, user.fullName, user.username, user.email))
        .filter(
          (user) =>
            fits(role, user.role) &&
            fits(currentPlan, user.currentPlan) &&
            fits(status, user.status),
        );
      return c.json({ users: pageOf(found, c, 10), total: found.length });
    })
    .get("/api/users/user", (c) => c.json({ user: withId(users, c.req.query("id")) }))
    .post("/apps/users/add-user", async (c) => {
      const user = { ...BLANK, ...USUAL, ...(await c.req.json()), id: nextId(users) };
      users.unshift(user);
      return c.json({ user }, 201);
    })
    .delete("/apps/users/delete", (c) => {
      remove(users, withId(users, c.req.query("id")));
      return c.json({});
    });
