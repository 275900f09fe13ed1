/** What the server lets this user do, as `server/aso/rights.py` says. It checks every call itself. */
import { storedUser } from "./session";
import type { Api } from "./types";

type Permission = Api["UserData"]["permissions"][number];

const DEFAULT_ABILITY = [{ action: "read", subject: "Auth" }];

/** An action is a method of the resource's API class, such as `can("issue", "invoices")`. */
export function can(action: string, subject: string) {
  const ability = storedUser()?.ability ?? DEFAULT_ABILITY;
  return ability.some((each) => each.action === action && each.subject === subject);
}

export function hasPermission(permission: Permission) {
  const user = storedUser();
  // A session stored before there were accesses has no permissions, and its admin had them all.
  return user?.permissions?.includes(permission) ?? user?.role === "Admin";
}

/** Sees across customers and drivers, and the office's own fields. */
export const seesOffice = () => hasPermission("seeOffice");

const writeLimitOn = (subject: string) =>
  storedUser()?.writeLimits?.find((limit) => limit.subject === subject);

/** For a user who may create or update that resource at all. */
export function canSet(field: string, subject: string) {
  const limit = writeLimitOn(subject);
  if (!limit) return true;
  return limit.onlyFields ? limit.onlyFields.includes(field) : !limit.butFields.includes(field);
}

/** Other records than one's own account. */
export const canEdit = (subject: string) =>
  can("update", subject) && !writeLimitOn(subject)?.isOwnRowOnly;
