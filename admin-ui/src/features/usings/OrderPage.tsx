import { Alert, Box, Button, Stack, Step, StepLabel, Stepper, Typography } from "@mui/material";
import { useState } from "react";
import { Form } from "react-admin";
import { useWatch } from "react-hook-form";
import { useNavigate } from "react-router";
import { get, newIdempotencyKey, post } from "../../api/client";
import { today } from "../../api/installation";
import { errorKey, messageOf } from "../../api/problem";
import type { Api } from "../../api/types";
import { fieldsOf, pathTo, type Descriptor, type Values } from "../../crud/descriptor";
import { Submit } from "../../crud/form/FormPage";
import { Inputs } from "../../crud/form/Inputs";
import { errorsAt, formValues, payloadOf } from "../../crud/form/payload";
import { Loaded, Page, Section } from "../../crud/Page";
import { useApi, useReloadAll } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { dotted, formatDayWithWeekday } from "../../i18n/format";
import { showSuccess } from "../../ui/toastStore";
import { isOrderableOn, limitInWords, useOrderable } from "./orderable";
import { Quote } from "./Quote";
import { ServiceChoice } from "./ServiceChoice";

const STEPS: { title: Key; sources: string[] }[] = [
  { title: "usings.steps.what", sources: ["pickupPlaceId"] },
  { title: "usings.steps.when", sources: ["date", "quantity", "isExpress"] },
  { title: "usings.steps.confirm", sources: ["note"] },
];

/** A customer's order, in three steps. */
export function OrderPage({ descriptor }: { descriptor: Descriptor }) {
  const places = useApi<Api["PickupPlace"][]>("pickupPlaces");
  return (
    <Box sx={{ maxWidth: 640 }}>
      <Page
        title={t("usings.create")}
        parent={{ title: t("usings.list"), path: pathTo.list(descriptor.name) }}
      >
        <Loaded query={places}>
          {(found) => <Order descriptor={descriptor} places={found} />}
        </Loaded>
      </Page>
    </Box>
  );
}

function Order({ descriptor, places }: { descriptor: Descriptor; places: Api["PickupPlace"][] }) {
  const navigate = useNavigate();
  const reloadAll = useReloadAll();
  const fields = fieldsOf(descriptor);
  const [key] = useState(newIdempotencyKey);
  const [start] = useState<Values>(() => ({
    ...formValues(fields),
    pickupPlaceId: places.length === 1 ? places[0]!.id : null,
  }));
  const orderable = useOrderable().data;
  const [step, setStep] = useState(0);
  const [failure, setFailure] = useState<string>();

  async function advance(values: Values) {
    const { note, ...order } = payloadOf(fields, values);
    setFailure(undefined);
    // "Order again" may bring a service that is no longer on offer.
    const service = orderable?.find(({ id }) => id === order.serviceId);
    if (!service) return setFailure(t("usings.chooseService"));
    if (step === 1 && String(order.date) < today()) return { date: errorKey("inThePast") };
    if (step === 1 && order.date === today() && !order.isExpress)
      return { date: errorKey("todayNeedsExpress") };
    if (step === 1 && !isOrderableOn(service, String(order.date)))
      return { date: "usings.notOnThatDay" } as const;
    try {
      if (step === 1) await get("prices/quote", order);
      if (step < 2) return setStep(step + 1);
      const saved = await post<Api["ServiceUsing"]>("serviceUsings", { ...order, note }, key);
      await reloadAll();
      showSuccess(t("usings.ordered"));
      await navigate(pathTo.show(descriptor.name, saved.id), { replace: true });
    } catch (error) {
      const errors = errorsAt(STEPS[step]!.sources, error);
      if (errors) return errors;
      setFailure(messageOf(error));
    }
  }

  return (
    <Form defaultValues={start} onSubmit={advance} disableInvalidFormNotification noValidate>
      <Section>
        <Stack spacing={2.5} useFlexGap>
          <Stepper activeStep={step} alternativeLabel>
            {STEPS.map(({ title }) => (
              <Step key={title}>
                <StepLabel>{t(title)}</StepLabel>
              </Step>
            ))}
          </Stepper>
          {step === 2 && <Summary places={places} />}
          <Inputs
            columns={1}
            fields={fields.filter(({ source }) => STEPS[step]!.sources.includes(source))}
          />
          {step === 0 ? <ServiceChoice /> : <PriceOrLimit />}
          {failure && <Alert severity="error">{failure}</Alert>}
          <Box sx={{ display: "flex", justifyContent: "flex-end", gap: 1 }}>
            {step > 0 && (
              <Button color="inherit" onClick={() => setStep(step - 1)}>
                {t("common.back")}
              </Button>
            )}
            {/* The last button stands apart, so that a double click on the one before it cannot order. */}
            {step < 2 && <Submit label={t("usings.next")} />}
          </Box>
          {step === 2 && <Submit label={t("usings.order")} />}
        </Stack>
      </Section>
    </Form>
  );
}

/** A day on which the service cannot be had has no price. */
function PriceOrLimit() {
  const { serviceId, date } = useWatch();
  const service = useOrderable().data?.find(({ id }) => id === serviceId);
  const limit = service && date && !isOrderableOn(service, date) && limitInWords(service);
  return limit ? <Alert severity="warning">{limit}</Alert> : <Quote />;
}

function Summary({ places }: { places: Api["PickupPlace"][] }) {
  const { pickupPlaceId, serviceId, date, quantity, isExpress } = useWatch();
  const service = useApi<Api["Service"]>(`services/${serviceId}`).data;
  const place = places.find(({ id }) => id === pickupPlaceId);
  return (
    <div>
      <Typography variant="h2">{`${quantity}× ${service?.name ?? ""}`}</Typography>
      <Typography>
        {dotted(place?.name, formatDayWithWeekday(date), isExpress && t("common.express"))}
      </Typography>
    </div>
  );
}
