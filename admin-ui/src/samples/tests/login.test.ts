/** @jest-environment node */
import { decode } from "hono/jwt";
import { ABILITIES, credentialsOf, permits } from "../login/data";
import { call, startAfresh } from "./calling";

beforeEach(startAfresh);

const logIn = (role = "dev") => call("POST /jwt/login", credentialsOf(role));
const refresh = (refreshToken) => call("POST /jwt/refresh-token", { refreshToken });
const stopClockAt = (seconds) => jest.spyOn(Date, "now").mockReturnValue(seconds * 1000);
const expiries = ({ accessToken, refreshToken }) =>
  [accessToken, refreshToken].map((token) => decode(token).payload.exp);

test.each([
  ["dev", "manage all"],
  ["admin", "manage admin, read all"],
  ["driver", "manage driver, read all"],
  ["client", "read client, read all"],
])("%s may %s", async (role, abilities) => {
  const { status, body } = await logIn(role);
  expect([status, body.userData.role]).toEqual([200, role]);
  expect(
    body.userData.ability.map(({ action, subject }) => `${action} ${subject}`).join(", "),
  ).toBe(abilities);
  expect(Object.keys(body.userData).sort().join(" ")).toBe(
    "ability avatar email extras fullName id role username",
  );
});

test.each([
  ["dev", "read", "client", true],
  ["admin", "manage", "admin", true],
  ["admin", "manage", "driver", false],
  ["driver", "read", "admin", true],
  ["client", "manage", "client", false],
])("%s, to %s %s: %s", (role, action, subject, isAllowed) => {
  expect(permits(ABILITIES[role], action, subject)).toBe(isAllowed);
});

const EMAIL_TAKEN = { email: "This email is already in use." };
const USERNAME_TAKEN = { username: "This username is already in use." };

test.each([
  [
    "login",
    { email: "dev@example.com", password: "admin" },
    400,
    { email: "Email or Password is Invalid" },
  ],
  ["login", {}, 400, { email: "Email or Password is Invalid" }],
  ["register", { email: "dev@example.com", username: "nora" }, 200, EMAIL_TAKEN],
  ["register", { email: "nora@example.com", username: "dev" }, 200, USERNAME_TAKEN],
  [
    "register",
    { email: "dev@example.com", username: "dev" },
    200,
    { ...EMAIL_TAKEN, ...USERNAME_TAKEN },
  ],
  ["refresh-token", { refreshToken: "nonsense" }, 401, "Invalid refresh token"],
  ["refresh-token", {}, 401, "Invalid refresh token"],
])("%s refuses %j with %i", async (path, body, status, error) => {
  expect(await call(`POST /jwt/${path}`, body)).toEqual({ status, body: { error } });
});

test.each([
  ["No key", "No key"],
  ["", "Something went wrong"],
])("a failure to sign with the message %j answers %j", async (message, error) => {
  jest.spyOn(crypto.subtle, "sign").mockRejectedValue(new Error(message));
  expect(await logIn()).toEqual({ status: 400, body: { error } });
});

test("someone who registers is a nameless admin who manages all, and can log in", async () => {
  const { body } = await call("POST /jwt/register", { ...credentialsOf("nora"), username: "nora" });
  expect(body.user).toMatchObject({
    role: "admin",
    fullName: "",
    avatar: null,
    ability: ABILITIES.dev,
  });
  expect(decode(body.accessToken).payload.id).toBe(body.user.id);
  expect((await logIn("nora")).body.userData).toEqual(body.user);
});

test("tokens last ten minutes, except a refreshed access token", async () => {
  stopClockAt(1000);
  const first = (await logIn()).body;
  stopClockAt(1599);
  const second = (await refresh(first.refreshToken)).body;
  expect([expiries(first), expiries(second)]).toEqual([
    [1600, 1600],
    [undefined, 2199],
  ]);
  expect(second.userData).toEqual(first.userData);
  stopClockAt(1601);
  expect((await refresh(first.refreshToken)).status).toBe(401);
});

test("an access token refreshes nothing", async () => {
  expect((await refresh((await logIn()).body.accessToken)).status).toBe(401);
});
