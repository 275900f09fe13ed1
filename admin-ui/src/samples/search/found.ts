import { fold } from "../../i18n/fold";
import type { SearchGroup } from "./calls";

/** Each group's matches, up to its limit. */
export const found = (groups: SearchGroup[], typed: string) =>
  groups.flatMap(({ groupTitle, searchLimit, data }) =>
    data
      .filter(({ title }) => fold(title).includes(fold(typed)))
      .slice(0, searchLimit)
      .map((item) => ({ ...item, groupTitle })),
  );
