import { useQuery } from "@tanstack/react-query";
import { get } from "../../api/client";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { FormPage } from "../../crud/form/FormPage";
import { text as crud } from "../../crud/messages";
import { Loaded } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { text } from "./messages";

type Company = Api["Company"];
const f = fieldKinds<Company>();

const company: Descriptor<Company> = {
  name: "settings",
  api: "company",
  isSingle: true,
  labels: { list: crud.settings, empty: text.title },
  titleOf: () => t(text.title),
  sort: { field: "id", order: "ASC" },
  columns: [],
  sections: [
    {
      fields: [
        f.text("name", common.name, { required: true }),
        f.text("ico", crud.ico),
        f.text("street", crud.street),
        f.text("city", crud.city),
        f.text("postalCode", crud.postalCode),
      ],
    },
    {
      title: text.invoicing,
      fields: [
        f.flag("isVatPayer", text.isVatPayer),
        f.text("dic", crud.dic),
        f.text("iban", text.iban),
        f.number("dueDays", crud.dueDays, { required: true }),
        f.text("invoicePrefix", text.invoicePrefix, { hint: text.prefixHint }),
        f.number("nextInvoiceNumber", text.nextInvoiceNumber, { required: true }),
      ],
    },
    {
      title: text.security,
      fields: [f.choice("totpRequiredFor", text.totpRequired, text.totpFor, { required: true, hint: text.totpHint })],
    },
  ],
};

export function CompanyPage() {
  const query = useQuery({
    queryKey: ["company"],
    queryFn: () => get<Company>("company"),
    staleTime: Infinity,
    gcTime: 0,
    meta: { isSnapshot: true },
  });
  return <Loaded query={query}>{(record) => <FormPage descriptor={company} record={record} />}</Loaded>;
}
