import { Alert, Button } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { get, put } from "../../api/client";
import { today } from "../../api/installation";
import { canEdit, canSet } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { Decimal, fieldKinds } from "../../crud/fields";
import { FormPage } from "../../crud/form/FormPage";
import { Loaded, Page } from "../../crud/Page";
import { Facts } from "../../crud/show/ShowPage";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { LogoImage, LogoInput } from "./LogoInput";

type Company = Api["Company"];
const f = fieldKinds<Company>();

const lastYear = () => String(Number(today().slice(0, 4)) - 1);

function VatSwitches() {
  const switches = useApi<Company>("company").data?.vatSwitches ?? [];
  const drop = useAction(({ effectiveFrom, isVatPayer }: Api["VatSwitch"]) =>
    put("company", { effectiveFrom, isVatPayer: !isVatPayer }),
  );
  return switches.map((each) => {
    const button = (
      <Button
        color="inherit"
        size="small"
        loading={drop.isPending}
        onClick={() => drop.mutate(each)}
      >
        {t("company.dropSwitch")}
      </Button>
    );
    return (
      <Alert
        key={each.effectiveFrom}
        severity="info"
        action={each.effectiveFrom > today() && button}
        sx={{ mt: 2 }}
      >
        {t(each.isVatPayer ? "company.payerFrom" : "company.nonPayerFrom", {
          day: formatDay(each.effectiveFrom),
        })}
      </Alert>
    );
  });
}

const company: Descriptor<Company> = {
  name: "settings",
  api: "company",
  isSingle: true,
  labels: { list: "crud.settings", empty: "company.title" },
  titleOf: () => t("company.title"),
  sort: { field: "id", order: "ASC" },
  columns: [],
  sections: [
    {
      fields: [
        f.text("name", "common.name", { required: true }),
        f.text("ico", "crud.ico"),
        f.text("street", "crud.street"),
        f.text("city", "crud.city"),
        f.text("postalCode", "crud.postalCode"),
        f.text("registerEntry", "company.registerEntry", {
          hint: "company.registerHint",
          isWide: true,
        }),
      ],
    },
    {
      title: "company.contacts",
      fields: [
        f.text("phone", "common.phone"),
        f.text("email", "common.email"),
        f.text("website", "company.website"),
        f.custom("logo", "company.logo", {
          Input: LogoInput,
          isWide: true,
          show: ({ logo }) => logo && <LogoImage url={logo} />,
        }),
      ],
    },
    {
      title: "company.invoicing",
      fields: [
        f.flag("isVatPayer", "company.isVatPayer"),
        f.day("effectiveFrom", "company.vatFrom", {
          hint: "company.vatFromHint",
          when: (values, record) => values.isVatPayer !== record?.isVatPayer,
        }),
        f.text("dic", "crud.dic"),
        f.text("iban", "company.iban", { fixed: !canSet("iban", "company") }),
        f.number("dueDays", "crud.dueDays", { required: true }),
        f.text("invoicePrefix", "company.invoicePrefix", { hint: "company.prefixHint" }),
        f.number("nextInvoiceNumber", "company.nextInvoiceNumber", { required: true }),
        f.custom("nextInvoiceNumbers", "company.lastYearsNumber", {
          hint: "company.lastYearsHint",
          Input: Decimal,
          toForm: (numbers: Company["nextInvoiceNumbers"]) => String(numbers[lastYear()] ?? ""),
          toApi: (typed: string) => ({ [lastYear()]: typed.trim() }),
        }),
      ],
      Extra: VatSwitches,
    },
    {
      title: "photos.title",
      fields: [
        f.number("photoDays", "photos.days", {
          hint: "photos.daysHint",
          fixed: !canSet("photoDays", "company"),
        }),
      ],
    },
    {
      title: "company.security",
      fields: [
        f.choice("totpRequiredFor", "company.totpRequired", "company.totpFor", {
          required: true,
          hint: "company.totpHint",
        }),
      ],
    },
  ],
};

function ReadOnly({ record }: { record: Company }) {
  return (
    <Page title={t("company.title")} parent={{ title: t("crud.settings"), path: "/settings" }}>
      <Facts descriptor={company} record={record} />
    </Page>
  );
}

export function CompanyPage() {
  const query = useQuery({
    queryKey: ["company"],
    queryFn: () => get<Company>("company"),
    staleTime: Infinity,
    gcTime: 0,
    meta: { isSnapshot: true },
  });
  return (
    <Loaded query={query}>
      {(record) =>
        canEdit("company") ? (
          <FormPage descriptor={company} record={record} />
        ) : (
          <ReadOnly record={record} />
        )
      }
    </Loaded>
  );
}
