import { act, render, screen } from "@testing-library/react";
import { today } from "../api/installation";
import { storeSession } from "../api/session";
import { addDays } from "../i18n/days";
import { fakeServer, sessionOf } from "../testing/server";
import { listenForNotifications } from "./notifications";
import { Toasts } from "./Toasts";
import { currentToasts, dismissToast } from "./toastStore";

let sockets;
const toasts = () =>
  screen.queryAllByRole("alert").map((toast) => toast.textContent.replace("×", ""));
const wait = (ms) => act(() => jest.advanceTimersByTimeAsync(ms));

beforeEach(() => {
  jest.useFakeTimers();
  localStorage.clear();
  currentToasts().forEach(({ id }) => dismissToast(id));
  fakeServer(() => [503, {}]);
  sockets = [];
  globalThis.WebSocket = function (url, protocols) {
    sockets.push(Object.assign(this, { url, protocols }));
  };
  render(<Toasts />);
});

test("the socket opens only with a token, and not for a guest", () => {
  listenForNotifications();
  storeSession({ ...sessionOf("a"), userData: { isGuest: true } });
  listenForNotifications();
  expect(sockets).toEqual([]);
  storeSession(sessionOf("a"));
  listenForNotifications();
  expect(sockets).toMatchObject([
    { url: "ws://localhost/api/notifications/ws", protocols: ["aso", "access a"] },
  ]);
});

test("each code has one toast, newest on top, which stays", async () => {
  storeSession(sessionOf("a"));
  listenForNotifications();
  act(() => [1, 0, 1].forEach((code) => sockets[0].onmessage({ data: JSON.stringify({ code }) })));
  await wait(600_000);
  expect(toasts()).toEqual([
    "OznámeníByl vytvořen nový expresní svoz. Přiřaďte k němu řidiče.",
    "OznámeníDošlo ke změně trasy. Vygenerujte si trasu znovu.",
  ]);
});

const hear = (...messages) =>
  act(() => messages.forEach((each) => sockets[0].onmessage({ data: JSON.stringify(each) })));

test("only a change to today's route asks to regenerate it", () => {
  storeSession(sessionOf("a"));
  listenForNotifications();
  hear({ code: 0, date: addDays(today(), -1) });
  expect(toasts()).toEqual([]);
  hear({ code: 0, date: addDays(today(), 7) });
  expect(toasts()).toEqual([expect.stringContaining("trasa na jiný den")]);
  hear({ code: 0, date: today() });
  expect(toasts()).toContainEqual(expect.stringContaining("Vygenerujte si trasu znovu"));
});

test("the express toast goes once no express pickup waits", () => {
  storeSession(sessionOf("a"));
  listenForNotifications();
  hear({ code: 1 }, { code: 3 });
  expect(toasts()).toEqual([]);
});

test("ten retries a second apart end in an error toast that lasts five seconds", async () => {
  storeSession(sessionOf("a"));
  listenForNotifications();
  for (let retry = 1; retry <= 10; retry++) {
    sockets.at(-1).onclose();
    await wait(999);
    expect(sockets).toHaveLength(retry);
    await wait(1);
  }
  expect(toasts()).toEqual([]);
  act(() => sockets.at(-1).onclose());
  await wait(4999);
  expect(toasts()).toEqual([
    "Došlo k chybě při navázání spojení se serverem. Obnovte, prosím, stránku.",
  ]);
  await wait(1);
  expect([toasts(), sockets.length]).toEqual([[], 11]);
});

test("a connection that opens starts the count afresh", async () => {
  storeSession(sessionOf("a"));
  listenForNotifications();
  for (let drop = 0; drop < 15; drop++) {
    sockets.at(-1).onopen();
    sockets.at(-1).onclose();
    await wait(1000);
  }
  expect([toasts(), sockets.length]).toEqual([[], 16]);
});

test.each([
  [window, "online"],
  [document, "visibilitychange"],
])(
  "after giving up, the socket opens again when the network or the page comes back (%#)",
  async (target, name) => {
    storeSession(sessionOf("a"));
    listenForNotifications();
    for (let retry = 0; retry <= 10; retry++) {
      act(() => sockets.at(-1).onclose());
      await wait(1000);
    }
    const given = sockets.length;
    target.dispatchEvent(new Event(name));
    expect(sockets.length).toBeGreaterThan(given);
  },
);
