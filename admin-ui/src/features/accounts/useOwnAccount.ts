import { storedUser } from "../../api/session";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";

/** The user as the server has them now. The stored copy, which dates from the login, stands in meanwhile. */
export function useOwnAccount() {
  const stored = storedUser();
  return (
    useApi<Api["User"]>(`users/${stored?.id}`, undefined, { enabled: !!stored }).data ?? stored
  );
}
