import type { Api } from "./types";

export type StoredUser = Api["UserData"] & { isGuest?: boolean };

const DEFAULT_ABILITY = [{ action: "read", subject: "Auth" }];
const LANDING_PATHS = new Map([
  ["Admin", "/dashboard/admin"],
  ["Driver", "/dashboard/driver"],
  ["Customer", "/dashboard/customer"],
]);

export const accessToken = () => localStorage.getItem("accessToken");
export const refreshToken = () => localStorage.getItem("refreshToken");
export const landingPath = (role: string | undefined) => LANDING_PATHS.get(role ?? "") ?? "/login";
export const isAdmin = () => storedUser()?.role === "Admin";

export function storedUser(): StoredUser | undefined {
  try {
    return JSON.parse(localStorage.getItem("userData") ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function can(action: string, subject: string) {
  const ability = storedUser()?.ability ?? DEFAULT_ABILITY;
  return ability.some((each) => each.action === action && each.subject === subject);
}

export function storeSession(session: Api["Session"]) {
  localStorage.setItem("accessToken", session.accessToken);
  localStorage.setItem("refreshToken", session.refreshToken);
  localStorage.setItem("userData", JSON.stringify(session.userData));
}

export function clearSession() {
  for (const name of ["accessToken", "refreshToken", "userData"]) localStorage.removeItem(name);
}

/** Another tab has logged out, or in as someone else. This one must not go on under their login. */
export function reloadWhenUserChanges() {
  const id = storedUser()?.id;
  addEventListener("storage", () => {
    if (storedUser()?.id !== id) location.reload();
  });
}
