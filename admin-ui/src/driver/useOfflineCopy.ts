import { useEffect } from "react";
import { landingPath } from "../api/session";
import { isSafe, outboxOf } from "./outbox";

/** Renews the page's copy in the HTTP cache, from which a bookmark opens without signal: on opening, and each day. */
export function useOfflineCopy(userId: number, date: string) {
  useEffect(() => {
    fetch(landingPath("Driver"), { cache: "reload" })
      .then((answer) => answer.text())
      .then((page) => {
        // After an upgrade the copy names scripts that the phone does not have yet, and would open blank.
        const script = /\/assets\/index-[\w-]+\.js/.exec(page)?.[0];
        const isUpgraded = script && !document.querySelector(`script[src="${script}"]`);
        if (isUpgraded && outboxOf(userId).entries().every(isSafe)) location.reload();
      })
      .catch(() => undefined);
  }, [userId, date]);
}
