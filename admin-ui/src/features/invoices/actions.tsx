import { Alert } from "@mui/material";
import { useState } from "react";
import {
  AutocompleteArrayInput,
  ReferenceArrayInput,
  useChoicesContext,
  useNotify,
} from "react-admin";
import { useNavigate } from "react-router";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import {
  pathTo,
  type BulkProps,
  type InputProps,
  type Selection,
  type Values,
} from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { useApi, useReloadAll } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { dotted, formatDay, formatMoney, formatNumber } from "../../i18n/format";
import { kindOf, reason } from "../billing/adjustments";
import { InvoiceJob } from "./InvoiceJob";
import { Numbers, useProspects } from "./Numbers";

type Invoice = Api["Invoice"];

const MOST_LOADED = 5000;
const CHARGES_OFFERED = 200;

const f = fieldKinds<Api["CreditRequest"] & Api["PayRequest"]>();
const paidOn = f.day("paidOn", "invoices.paidOn", { required: true, initial: today });

function Pay({ selection, onDone }: { selection: Selection; onDone?(): void }) {
  return (
    <DialogButton
      label={t("invoices.pay")}
      fields={[paidOn]}
      act={(payload, key) => post("invoices/pay", { ...payload, ...selection }, key).then(onDone)}
    />
  );
}

function Unpay({ selection, onDone }: BulkProps) {
  const notify = useNotify();
  async function unpay(_: Values, key: string) {
    const { ids } = await post<Api["Ids"]>("invoices/pay", { paidOn: null, ...selection }, key);
    notify(t("invoices.unpaid", { count: formatNumber(ids.length) }));
    onDone();
  }
  return (
    <DialogButton
      isDangerous
      label={t("invoices.unpay")}
      explanation={t("invoices.unpaying")}
      act={unpay}
    />
  );
}

export function InvoiceBulkActions(props: BulkProps) {
  const { selection, onDone } = props;
  return (
    <>
      {(["issue", "send", "archive"] as const).map((name) => (
        <InvoiceJob key={name} name={name} selection={selection} />
      ))}
      <Pay selection={selection} onDone={onDone} />
      <Unpay {...props} />
    </>
  );
}

function nameOf(charge: Api["Charge"]) {
  const { date, pickupPlace, service, description, kind, amount } = charge;
  const what = [description ?? service.name, kind !== "service" && kindOf(charge)];
  return dotted(formatDay(date), pickupPlace.name, ...what, formatMoney(amount!));
}

type ChargesProps = InputProps & { invoiceId: number };

/** Any word of a charge's name finds it, unless they are too many to load. */
function ChargesInput(props: ChargesProps) {
  const { invoiceId, source, label } = props;
  const charges =
    useApi<Api["Charge"][]>("charges", { invoiceId, range: [0, MOST_LOADED] }).data ?? [];
  if (charges.length > MOST_LOADED) return <SearchedCharges {...props} />;
  const choices = charges.map((charge) => ({ id: charge.id, name: nameOf(charge) }));
  return (
    <AutocompleteArrayInput
      {...{ source, label, choices }}
      helperText={"invoices.creditWhatHint" satisfies Key}
      translateChoice={false}
      suggestionLimit={CHARGES_OFFERED}
    />
  );
}

/** A town's invoice has tens of thousands, so the server searches them. */
function SearchedCharges({ invoiceId, source, label }: ChargesProps) {
  return (
    <ReferenceArrayInput
      source={source}
      reference="charges"
      filter={{ invoiceId }}
      sort={{ field: "date", order: "ASC" }}
      perPage={CHARGES_OFFERED}
    >
      <ChargeChoices label={label} />
    </ReferenceArrayInput>
  );
}

function ChargeChoices({ label }: Pick<InputProps, "label">) {
  const { total = 0 } = useChoicesContext();
  const isCut = total > CHARGES_OFFERED;
  return (
    <>
      {isCut && (
        <Alert severity="info" sx={{ mb: 2 }}>
          {t("invoices.creditSearch", { shown: CHARGES_OFFERED, total: formatNumber(total) })}
        </Alert>
      )}
      <AutocompleteArrayInput
        label={label}
        helperText={"invoices.creditWhatHint" satisfies Key}
        optionText={nameOf}
        noOptionsText={t("crud.noMatches")}
      />
    </>
  );
}

function Credit({ invoice }: { invoice: Invoice }) {
  const navigate = useNavigate();
  const [fields] = useState(() => [
    reason,
    f.day("supplyDate", "invoices.reasonArose", { required: true, initial: today }),
    f.choice("charges", "invoices.thenWhat", "invoices.then", { required: true }),
    f.custom("chargeIds", "invoices.creditWhat", {
      initial: () => [],
      Input: (props) => <ChargesInput {...props} invoiceId={invoice.id} />,
    }),
  ]);
  async function credit(payload: Values, key: string) {
    const note = await post<Invoice>(`invoices/${invoice.id}/credit`, payload, key);
    await navigate(pathTo.show("invoices", note.id));
  }
  return <DialogButton isDangerous label={t("invoices.credit")} fields={fields} act={credit} />;
}

function OwnNumber({ id }: { id: number }) {
  return <Numbers query={useProspects({ ids: [id] })} />;
}

export function InvoiceActions({ record: invoice }: { record: Invoice }) {
  const { id, number, version } = invoice;
  const selection = { ids: [id] };
  const reloadAll = useReloadAll();
  async function issue(_: Values, key: string) {
    try {
      await post(`invoices/${id}/issue`, { version }, key);
    } catch (error) {
      // The page behind the refusal then shows the draft as it now is.
      await reloadAll();
      throw error;
    }
  }
  const file = (format: string) => (
    <DownloadButton
      label={format.toUpperCase()}
      path={`invoices/${id}/${format}`}
      name={`${number ?? t("invoices.statuses.draft")}.${format}`}
    />
  );
  const isStanding = number && invoice.status !== "credited";
  return (
    <>
      {isStanding && can("credit", "invoices") && invoice.kind === "invoice" && (
        <Credit key={id} invoice={invoice} />
      )}
      {can("send", "invoices") && number && <InvoiceJob name="send" selection={selection} />}
      {file("pdf")}
      {number && file("isdoc")}
      {!number && can("issue", "invoices") && (
        <DialogButton label={t("invoices.issue")} explanation={t("invoices.issuing")} act={issue}>
          <OwnNumber id={id} />
        </DialogButton>
      )}
    </>
  );
}
