import { person } from "../invented/people";
import { numbered, seeded } from "../invented/random";

const ROLES = ["admin", "author", "editor", "maintainer", "subscriber"] as const;
const PLANS = ["basic", "team", "company", "enterprise"] as const;
const STATUSES = ["active", "active", "inactive", "pending"] as const;

export function users() {
  const { pick } = seeded(1);
  return numbered(36, (id) => ({
    id,
    ...person(id),
    role: pick(ROLES),
    currentPlan: pick(PLANS),
    status: pick(STATUSES),
  }));
}

export type User = ReturnType<typeof users>[number];
