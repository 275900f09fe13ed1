import { Empty, Page, Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { parentAt, titleAt } from "./format";

/** For an address whose record was deleted, or never was. */
export function Missing({ list }: { list: string }) {
  return (
    <Page title={titleAt("/misc/error")} parent={parentAt(list)}>
      <Section>
        <Empty text={t("problems.NOT_FOUND")} />
      </Section>
    </Page>
  );
}
