import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";

/** What went wrong, and then the mail server's own words, which its administrator will ask for. */
export function errorInWords({
  errorCode,
  reply,
}: Partial<Pick<Api["Mail"], "errorCode" | "reply">>) {
  const words = t(errorCode ? `mailErrors.${errorCode}` : "mails.notSent");
  return reply ? `${words} (${reply})` : words;
}

/** Why mail about a record, such as "invoice:12", was not sent. */
export function MailError({ about }: { about: string }) {
  const mails = useApi<Api["Mail"][]>("mails", { about }).data;
  return mails && errorInWords(mails.find((mail) => mail.error) ?? {});
}
