import { useEffect, useState } from "react";

const DOUBLE_TAP_MS = 500;

/** True for a moment after `shown` changes. The second tap of a double tap must not press what has just appeared. */
export function useIsFresh(shown: string) {
  const [settled, setSettled] = useState<string>();
  if (settled !== undefined && settled !== shown) setSettled(undefined);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(shown), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return settled !== shown;
}
