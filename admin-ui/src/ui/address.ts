export function addressOf({ street, city }: { street: string | null; city: string | null }) {
  return [street, city].filter(Boolean).join(", ");
}

/** When a place can be reached, or nothing if at any time. */
export function hoursOf({
  windowFrom,
  windowTo,
}: {
  windowFrom: string | null;
  windowTo: string | null;
}) {
  return (windowFrom || windowTo) && `${windowFrom ?? ""}–${windowTo ?? ""}`;
}
