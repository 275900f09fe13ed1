import { Hono } from "hono";
import { sign, verify } from "hono/jwt";
import { nextId, withId } from "../server/listing";
import { ABILITIES, type Account } from "./data";

export type UserData = Omit<Account, "password">;

// Public on purpose: these tokens open nothing.
const KEYS = { access: "sample access", refresh: "sample refresh" };
const LIFETIME_SECONDS = 600;

const expiry = () => ({ exp: Math.floor(Date.now() / 1000) + LIFETIME_SECONDS });
const shown = (account: Account) => ({ ...account, password: undefined });

async function sessionOf(account: Account, accessExpiry: { exp?: number }) {
  return {
    userData: shown(account),
    accessToken: await sign({ id: account.id, ...accessExpiry }, KEYS.access),
    refreshToken: await sign({ id: account.id, ...expiry() }, KEYS.refresh),
  };
}

export function loginCalls({ accounts }: { accounts: Account[] }) {
  return new Hono()
    .basePath("/jwt")
    .onError((error, c) => c.json({ error: error.message || "Something went wrong" }, 400))
    .post("/login", async (c) => {
      const { email, password } = await c.req.json();
      const account = accounts.find((each) => each.email === email && each.password === password);
      if (!account) return c.json({ error: { email: "Email or Password is Invalid" } }, 400);
      return c.json(await sessionOf(account, expiry()));
    })
    .post("/register", async (c) => {
      const { email, password, username } = await c.req.json();
      const error = {
        ...(accounts.some((each) => each.email === email) && {
          email: "This email is already in use.",
        }),
        ...(accounts.some((each) => each.username === username) && {
          username: "This username is already in use.",
        }),
      };
      if (error.email || error.username) return c.json({ error });
      const id = nextId(accounts);
      const accessToken = await sign({ id, ...expiry() }, KEYS.access);
      const usual = {
        fullName: "",
        avatar: null,
        role: "admin",
        extras: { eCommerceCartItemsCount: 0 },
      };
      const account = { id, email, password, username, ability: ABILITIES.dev, ...usual };
      accounts.push(account);
      return c.json({ user: shown(account), accessToken });
    })
    .post("/refresh-token", async (c) => {
      const { refreshToken } = await c.req.json();
      const claims = await verify(refreshToken, KEYS.refresh, "HS256").catch(() => undefined);
      const account = withId(accounts, claims?.id);
      return account
        ? c.json(await sessionOf(account, {}))
        : c.json({ error: "Invalid refresh token" }, 401);
    });
}
