import type { Api } from "./types";

export type StoredUser = Api["UserData"] & { isGuest?: boolean };

export const SESSION_STORED = "sessionStored";

const LANDING_PATHS = new Map([
  ["Admin", "/dashboard/admin"],
  ["Driver", "/dashboard/driver"],
  ["Customer", "/dashboard/customer"],
]);

export const accessToken = () => localStorage.getItem("accessToken");
export const refreshToken = () => localStorage.getItem("refreshToken");
export const landingPath = (role: string | undefined) => LANDING_PATHS.get(role ?? "") ?? "/login";

export function storedUser(): StoredUser | undefined {
  try {
    return JSON.parse(localStorage.getItem("userData") ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function storeSession(session: Api["Session"]) {
  localStorage.setItem("accessToken", session.accessToken);
  localStorage.setItem("refreshToken", session.refreshToken);
  localStorage.setItem("userData", JSON.stringify(session.userData));
  dispatchEvent(new Event(SESSION_STORED));
}

/** A driver's saved route and the office's last searches go too. Unsent reports wait for their driver. */
export function clearSession() {
  const personal = /^(accessToken$|refreshToken$|userData$|route:|RaStore.*listParams$)/;
  for (const name of Object.keys(localStorage))
    if (personal.test(name)) localStorage.removeItem(name);
}

/** Another tab has logged out, or in as someone else, or Back has revived a page from before a logout. */
export function reloadWhenUserChanges() {
  const id = storedUser()?.id;
  for (const event of ["storage", "pageshow"]) {
    addEventListener(event, () => {
      if (storedUser()?.id !== id) location.reload();
    });
  }
}
