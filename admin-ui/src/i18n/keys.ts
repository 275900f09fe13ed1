import type * as czech from "../languages/cs";

/** The shape of a file in `languages`. */
export type Catalogue = typeof czech;
/** The phrases of a language come in parts, so that a page downloads only those that it shows. */
export type Part = "shared" | "login" | "driver" | "office";

/** Every phrase, by part. The samples add a part of their own. */
export interface Parts {
  product: Catalogue[Part];
}

type PathsIn<Tree> = Tree extends unknown
  ? {
      [Name in keyof Tree & (string | number)]: Tree[Name] extends string
        ? `${Name}`
        : `${Name}.${PathsIn<Tree[Name]>}`;
    }[keyof Tree & (string | number)]
  : never;
type ParentsOf<Path> = Path extends `${infer First}.${infer Rest}`
  ? First | `${First}.${ParentsOf<Rest>}`
  : never;
type Below<Parent extends string, Path> = Path extends `${Parent}.${infer Name}` ? Name : never;

/** The path of a phrase, such as "common.save". A misspelt one does not compile. */
export type Key = PathsIn<Parts[keyof Parts]>;
/** The path of several phrases that stand together, such as "states". */
export type Group = ParentsOf<Key>;
/** The names in a group, such as "planned" and "done". */
export type NameIn<Parent extends Group> = Below<Parent, Key>;
