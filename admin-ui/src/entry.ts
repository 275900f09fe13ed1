import { landingPath } from "./api/session";

export interface Entry {
  page: "login" | "driver" | "office";
  address: string;
}

/** Which bundle serves an address, and the address that it then has. */
export function chooseEntry(address: string, role: string | undefined): Entry {
  const path = address.split("?")[0];
  const landing = landingPath(role);
  if (["/setup", "/password", "/phone"].includes(path!)) return { page: "login", address };
  if (landing === "/login") {
    const isStart = path === "/" || path === "/login";
    const login = isStart
      ? address.replace(/^\/(login)?/, "/login")
      : `/login?next=${encodeURIComponent(address)}`;
    return { page: "login", address: login };
  }
  if (role === "Driver") return { page: "driver", address: path === landing ? address : landing };
  const isAstray =
    path === "/" || path === "/login" || (path?.startsWith("/dashboard") && path !== landing);
  return { page: "office", address: isAstray ? landing : address };
}

/** The login and the driver's page never wait to hear whether their address is a sample's. */
export const mayBeSample = (address: string) =>
  !/^\/(login|setup|password|phone|dashboard\/driver)?(\?|$)/.test(address);

export async function unregisterServiceWorkers() {
  const workers = (await navigator.serviceWorker?.getRegistrations()) ?? [];
  await Promise.all(workers.map((worker) => worker.unregister()));
}
