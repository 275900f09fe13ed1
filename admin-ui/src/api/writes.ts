import { useSyncExternalStore } from "react";

let unanswered = 0;
const listeners = new Set<() => void>();

/** Counted here, since forms and dialogs call the API without react-query. */
export async function asWrite<T>(answer: Promise<T>): Promise<T> {
  count(1);
  try {
    return await answer;
  } finally {
    count(-1);
  }
}

export function useIsSaving() {
  return useSyncExternalStore(subscribe, () => unanswered > 0);
}

function count(change: number) {
  unanswered += change;
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
