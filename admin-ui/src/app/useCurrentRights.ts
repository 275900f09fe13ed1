import { useEffect } from "react";
import { renewTokens } from "../api/client";
import { SESSION_STORED, storedUser } from "../api/session";
import { useOwnAccount } from "../features/accounts/useOwnAccount";

function storedRights() {
  const { ability, permissions, writeLimits } = storedUser() ?? {};
  return JSON.stringify([ability, permissions, writeLimits]);
}

const rightsAtStart = storedRights();

function reloadIfChanged() {
  if (storedUser() && storedRights() !== rightsAtStart) location.reload();
}

/** The menu and the screens are built once from the user's rights, so other rights reload the page. */
export function useCurrentRights() {
  useEffect(() => {
    // The second comes from another tab.
    const events = [SESSION_STORED, "storage"];
    events.forEach((event) => addEventListener(event, reloadIfChanged));
    // A refused call may have renewed the session while the page was still being drawn.
    reloadIfChanged();
    return () => events.forEach((event) => removeEventListener(event, reloadIfChanged));
  }, []);

  // Someone who has gained rights meets no refusal, but their own record tells.
  const access = useOwnAccount()?.access ?? null;
  useEffect(() => {
    const stored = storedUser();
    const isOutdated = !stored?.permissions || stored.access !== access;
    if (isOutdated) renewTokens().catch(() => undefined);
  }, [access]);
}
