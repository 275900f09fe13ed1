import { person } from "../invented/people";

export type Ability = { action: string; subject: string }[];

export interface Account {
  id: number;
  fullName: string;
  username: string;
  password: string;
  avatar: string | null;
  email: string;
  role: string;
  ability: Ability;
  extras: { eCommerceCartItemsCount: number };
}

const READ_ALL = { action: "read", subject: "all" };
export const ABILITIES = {
  dev: [{ action: "manage", subject: "all" }],
  admin: [{ action: "manage", subject: "admin" }, READ_ALL],
  driver: [{ action: "manage", subject: "driver" }, READ_ALL],
  client: [{ action: "read", subject: "client" }, READ_ALL],
};

export const credentialsOf = (role: string) => ({ email: `${role}@example.com`, password: role });

export const accounts = () =>
  Object.entries(ABILITIES).map(([role, ability], index): Account => ({
    id: index + 1,
    fullName: person(index).fullName,
    username: role,
    avatar: person(index).avatar,
    ...credentialsOf(role),
    role,
    ability,
    extras: { eCommerceCartItemsCount: 2 },
  }));

/** "manage" stands for any action, and "all" for any subject. */
export const permits = (ability: Ability, action: string, subject: string) =>
  ability.some(
    (rule) => [action, "manage"].includes(rule.action) && [subject, "all"].includes(rule.subject),
  );
