import { useEffect, useRef, useState } from "react";
import { useFormContext } from "react-hook-form";

const PAUSE_MS = 300;

/** Fills a field in, and keeps it in step until the clerk has put something else there. */
export function useSuggested(source: string, suggestion: unknown) {
  const { getValues, setValue } = useFormContext();
  const last = useRef<unknown>(getValues(source));
  useEffect(() => {
    if (suggestion == null) return;
    const present: unknown = getValues(source);
    if (!present || present === last.current) setValue(source, suggestion);
    last.current = suggestion;
  }, [source, suggestion, getValues, setValue]);
}

/** Keeps a value that follows from other fields in the form, to be sent with them. */
export function useDerived(source: string, value: unknown) {
  const { setValue } = useFormContext();
  useEffect(() => setValue(source, value), [source, value, setValue]);
}

/** What is filled in, as it was when the typing last paused. */
export function useSettled(typed: Record<string, unknown>) {
  const present = JSON.stringify(
    Object.fromEntries(Object.entries(typed).filter(([, value]) => value)),
  );
  const [settled, setSettled] = useState(present);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(present), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [present]);
  return { query: JSON.parse(settled) as Record<string, unknown>, isSettled: settled === present };
}
