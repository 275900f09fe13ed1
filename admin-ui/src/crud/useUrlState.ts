import { useSearchParams } from "react-router";
import { isDay } from "../i18n/typedDays";

/** An address can hold anything, and what is usually a date must stay one. */
function valueOf(given: string | null, usual: string) {
  return given === null || (isDay(usual) && !isDay(given)) ? usual : given;
}

/** A panel's filters, kept in the address so that they survive a reload and can be shared. */
export function useUrlState<T extends Record<string, string>>(defaults: T) {
  const [parameters, setParameters] = useSearchParams();
  const state = Object.fromEntries(
    Object.entries(defaults).map(([name, usual]) => [name, valueOf(parameters.get(name), usual)]),
  );
  function change(changes: Partial<T>) {
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) next.set(name, value);
    setParameters(next, { replace: true });
  }
  return [state as T, change] as const;
}
