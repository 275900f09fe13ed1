import { Alert, Button, Stack } from "@mui/material";
import { useState } from "react";
import { Form } from "react-admin";
import { useFormContext, useFormState, useWatch } from "react-hook-form";
import { Navigate, useLocation, useNavigate } from "react-router";
import { newIdempotencyKey, post } from "../../api/client";
import { messageOf } from "../../api/problem";
import type { Api } from "../../api/types";
import { ActionBar } from "../../crud/ActionBar";
import { pathTo, type Values } from "../../crud/descriptor";
import { Page } from "../../crud/Page";
import { useReloadAll } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { showSuccess } from "../../ui/toastStore";
import { CallerSection } from "./CallerSection";
import { bodyOf, callerFrom, errorsOf } from "./phoneOrder";
import { SiteSection } from "./SiteSection";
import { WorkSection } from "./WorkSection";

/** One form for an order on the telephone, also from someone who is no customer yet. */
export default function PhoneOrderPage() {
  const { search, key } = useLocation();
  return <PhoneOrder key={key} asked={new URLSearchParams(search)} />;
}

function PhoneOrder({ asked }: { asked: URLSearchParams }) {
  const reloadAll = useReloadAll();
  const [key] = useState(newIdempotencyKey);
  const [start] = useState(() => ({
    customerId: Number(asked.get("customerId")) || null,
    quantity: "1",
    ...callerFrom(asked.get("q") ?? ""),
  }));
  const [failure, setFailure] = useState<string>();
  const [taken, setTaken] = useState<Api["TakenOrder"]>();

  async function order(values: Values) {
    setFailure(undefined);
    try {
      const answer = await post<Api["TakenOrder"]>("desk/orders", bodyOf(values), key);
      showSuccess(t("desk.ordered"));
      setTaken(answer);
      void reloadAll();
    } catch (error) {
      const errors = errorsOf(error, values);
      if (!errors) setFailure(messageOf(error));
      return errors ?? { root: { serverError: messageOf(error) } };
    }
  }

  return (
    <Page
      narrow
      title={t(start.customerId ? "desk.order" : "desk.newCaller")}
      parent={{ title: t("customers.list"), path: pathTo.list("customers") }}
    >
      {taken && <Navigate to={pathTo.show("customers", taken.customerId)} replace />}
      <Form defaultValues={start} onSubmit={order} disableInvalidFormNotification noValidate>
        <Stack spacing={2}>
          <Sections />
          {failure && <Alert severity="error">{failure}</Alert>}
          <Buttons />
        </Stack>
      </Form>
    </Page>
  );
}

/** The form resets itself as it starts, which would erase suggestions that are known by then. */
function Sections() {
  if (!useFormContext().formState.isReady) return null;
  return (
    <>
      <CallerSection />
      <SiteSection />
      <WorkSection />
    </>
  );
}

function Buttons() {
  const navigate = useNavigate();
  const { customerId, isChoosingDay } = useWatch();
  const back = customerId ? pathTo.show("customers", customerId) : pathTo.list("customers");
  return (
    <ActionBar>
      {/* An order that is sent before the rounds have answered would get no driver. */}
      <Button
        type="submit"
        variant="contained"
        disabled={!!isChoosingDay}
        loading={useFormState().isSubmitting}
      >
        {t("desk.toOrder")}
      </Button>
      <Button color="inherit" onClick={() => navigate(back)}>
        {t("common.cancel")}
      </Button>
    </ActionBar>
  );
}
