import {
  Alert,
  Box,
  FormControlLabel,
  ListItemText,
  Radio,
  RadioGroup,
  Stack,
} from "@mui/material";
import { useState } from "react";
import { Form } from "react-admin";
import { useController, useWatch } from "react-hook-form";
import { useNavigate } from "react-router";
import { newIdempotencyKey, post } from "../../api/client";
import { messageOf } from "../../api/problem";
import type { Api } from "../../api/types";
import { fieldsOf, pathTo, type Descriptor, type Values } from "../../crud/descriptor";
import { Submit } from "../../crud/form/FormPage";
import { Inputs } from "../../crud/form/Inputs";
import { errorsAt, payloadOf } from "../../crud/form/payload";
import { Empty, Loaded, Page, Section } from "../../crud/Page";
import { useApi, useReloadAll } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatMoney } from "../../i18n/format";
import { showSuccess } from "../../ui/toastStore";
import { firstDayFor, limitInWords, useOrderable } from "../usings/orderable";
import { OrderHints } from "./OrderHints";
import { useSkipQuote } from "./SkipQuote";
import { useNextWorkday } from "./useNextWorkday";

const TYPED = ["pickupPlaceId", "date", "note"];

/** A customer's order, which fits one screen of a phone. */
export function OrderSkipPage({ descriptor }: { descriptor: Descriptor }) {
  const places = useApi<Api["PickupPlace"][]>("pickupPlaces");
  const skips = useOrderable({ isSkip: true }).data;
  const date = useNextWorkday();
  return (
    <Box sx={{ maxWidth: 640 }}>
      <Page
        title={t("skips.create")}
        parent={{ title: t("skips.list"), path: pathTo.list(descriptor.name) }}
      >
        <Loaded query={places}>
          {(found) => {
            if (!skips || !date) return null;
            if (!skips.length) return <Empty text={t("skips.noneOffered")} />;
            const start = { date, pickupPlaceId: onlyId(found), serviceId: onlyId(skips) };
            return <Order {...{ descriptor, skips, start }} />;
          }}
        </Loaded>
      </Page>
    </Box>
  );
}

const onlyId = (records: { id: number }[]) => (records.length === 1 ? records[0]!.id : null);

interface Props {
  descriptor: Descriptor;
  skips: Api["OrderableService"][];
  start: Values;
}

function Order({ descriptor, skips, start }: Props) {
  const navigate = useNavigate();
  const reloadAll = useReloadAll();
  const fields = fieldsOf(descriptor).filter(({ source }) => TYPED.includes(source));
  const [key] = useState(newIdempotencyKey);
  const [failure, setFailure] = useState<string>();

  async function order(values: Values) {
    const { serviceId } = values;
    if (!serviceId) return setFailure(t("skips.chooseSkip"));
    setFailure(undefined);
    try {
      const body = { ...payloadOf(fields, values), serviceId };
      const saved = await post<Api["SkipHire"]>("skipHires", body, key);
      await reloadAll();
      showSuccess(t("usings.ordered"));
      await navigate(pathTo.show(descriptor.name, saved.id), { replace: true });
    } catch (error) {
      const errors = errorsAt(TYPED, error);
      if (errors) return errors;
      setFailure(messageOf(error));
    }
  }

  return (
    <Form defaultValues={start} onSubmit={order} disableInvalidFormNotification noValidate>
      <Section>
        <Stack spacing={2} useFlexGap>
          <SkipChoice skips={skips} />
          <Inputs columns={1} fields={fields} />
          <Box sx={{ mt: -2, "&:empty": { display: "none" } }}>
            <OrderHints />
          </Box>
          {failure && <Alert severity="error">{failure}</Alert>}
          <Submit label={t("usings.order")} />
        </Stack>
      </Section>
    </Form>
  );
}

function SkipChoice({ skips }: Pick<Props, "skips">) {
  const { field } = useController({ name: "serviceId" });
  return (
    <RadioGroup
      aria-label={t("skips.chooseSkip")}
      value={field.value ?? ""}
      onChange={(_, id) => field.onChange(Number(id))}
    >
      {skips.map((skip) => (
        <FormControlLabel
          key={skip.id}
          value={skip.id}
          control={<Radio />}
          label={<Offered skip={skip} />}
          disableTypography
        />
      ))}
    </RadioGroup>
  );
}

function Offered({ skip }: { skip: Api["OrderableService"] }) {
  const { pickupPlaceId, date } = useWatch();
  const total = useSkipQuote({
    serviceId: skip.id,
    pickupPlaceId,
    date: firstDayFor(skip, date),
  })?.total;
  const price = total && t("skipRates.upFront", { amount: formatMoney(total) });
  return <ListItemText primary={skip.name} secondary={dotted(price, limitInWords(skip))} />;
}
