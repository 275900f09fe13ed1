import { Hono } from "hono";
import { analytics, statistics } from "./data";

export function cardCalls() {
  const calls = new Hono();
  for (const [kind, cards] of Object.entries({ analytics, statistics })) {
    for (const [name, card] of Object.entries<object>(cards))
      calls.get(`/card/card-${kind}/${name}`, (c) => c.json(card));
  }
  return calls;
}
