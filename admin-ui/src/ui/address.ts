export function addressOf({ street, city }: { street: string | null; city: string | null }) {
  return [street, city].filter(Boolean).join(", ");
}
