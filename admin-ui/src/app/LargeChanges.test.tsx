import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { act, render, screen } from "@testing-library/react";
import { post } from "../api/client";
import { storeSession } from "../api/session";
import { useApi } from "../crud/useApi";
import { fakeServer, sessionOf } from "../testing/server";
import { LargeChanges } from "./LargeChanges";

let underway, calls, answerWrite;
const wait = (ms) => act(() => jest.advanceTimersByTimeAsync(ms));
const change = (fields) => ({ key: "k", action: "servicePlans.bulk", progress: 0.25, ...fields });
const listReads = () => calls.filter(({ path }) => path === "servicePlans").length;

function List() {
  useApi("servicePlans");
  return null;
}

beforeEach(async () => {
  jest.useFakeTimers();
  storeSession(sessionOf("a"));
  underway = [];
  calls = fakeServer(({ method, path }) =>
    method === "POST"
      ? new Promise((resolve) => (answerWrite = () => resolve([200, {}])))
      : [200, path === "largeChanges" ? underway : []],
  );
  render(
    <QueryClientProvider client={new QueryClient()}>
      <LargeChanges />
      <List />
    </QueryClientProvider>,
  );
  await wait(100);
});

test("its author sees a large change within a second, whatever has sent it", async () => {
  act(() => void post("servicePlans/bulk"));
  underway = [change({ authorId: 1 })];
  await wait(1000);
  expect(screen.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "25");
  underway = [];
  answerWrite();
  await wait(1000);
  expect(screen.queryByRole("status")).toBeNull();
});

test("a colleague sees it too, and their lists are read again when it ends", async () => {
  underway = [change({ authorId: 2 })];
  await wait(15_000);
  expect(screen.getByRole("status")).toHaveTextContent("25 %");
  expect(listReads()).toBe(1);
  underway = [];
  await wait(1000);
  expect(listReads()).toBe(2);
});
