import { isKey, t } from "../i18n/catalogue";
import { fold } from "../i18n/fold";
import { menuSections, underSettings, unlisted } from "./navigation";

const MOST = 4;

/** What people call a page, beside its name in the menu. The catalogue has them by its path. */
function everydayWordsFor(path: string) {
  const key = `app.words.${path.slice(1)}`;
  return isKey(key) ? t(key).split(", ") : [];
}

/** Those with the words in their names come first. */
export function pagesMatching(typed: string) {
  const has = (text: string) => fold(text).includes(fold(typed));
  const destinations = [
    ...menuSections.flatMap(({ items }) => items),
    ...unlisted,
    ...underSettings,
  ];
  const pages = destinations.map(({ label, path }) => ({
    group: t("app.pages"),
    title: t(label),
    detail: "",
    link: path,
  }));
  const byWord = pages
    .filter(({ title }) => !has(title))
    .map((page) => ({ ...page, detail: everydayWordsFor(page.link).find(has) ?? "" }));
  return [
    ...pages.filter(({ title }) => has(title)),
    ...byWord.filter(({ detail }) => detail),
  ].slice(0, MOST);
}
