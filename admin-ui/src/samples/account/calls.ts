import { Hono } from "hono";
import { profile, type AccountSettings } from "./data";

export const accountCalls = ({ accountSettings }: { accountSettings: AccountSettings }) =>
  new Hono()
    .get("/account-setting/data", (c) => c.json(accountSettings))
    .get("/profile/data", (c) => c.json(profile));
