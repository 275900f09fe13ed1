import { Alert, AlertTitle, Box, Button, Stack, Typography } from "@mui/material";
import { useFormContext, useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import { RecordLink } from "../../crud/fields/references";
import { Inputs } from "../../crud/form/Inputs";
import { Loaded, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatList } from "../../i18n/format";
import { IcoInput } from "../customers/IcoInput";
import { OverdueNotice } from "../customers/Overdue";
import { useSettled } from "./formHooks";
import { takesOrders } from "./OrderButtons";
import { siteOf } from "./phoneOrder";

const f = fieldKinds<Api["NewCustomer"]>();
const fields = [
  f.text("customerName", "customers.name", { required: true }),
  f.text("phone", "common.phone"),
  f.text("ico", "crud.ico", { Input: IcoInput }),
  f.text("email", "customers.contactEmail"),
  f.text("dic", "crud.dic", { when: (values) => !!values.ico || !!values.dic }),
];

export function CallerSection() {
  const customerId: number | null = useWatch({ name: "customerId" });
  if (customerId) return <KnownCaller id={customerId} />;
  return (
    <Section title={t("common.customer")}>
      <Inputs fields={fields} />
      <Duplicates isOrdering />
    </Section>
  );
}

function KnownCaller({ id }: { id: number }) {
  const { setValue, formState } = useFormContext();
  const query = useApi<Api["Customer"]>(`customers/${id}`);
  const wasTakenForNew = !formState.defaultValues?.customerId;
  function goBack() {
    setValue("customerId", null);
    setValue("pickupPlaceId", null);
  }
  return (
    <Loaded query={query}>
      {({ customerName, phone, city }) => (
        <>
          <Section>
            <Row>
              <Typography variant="h2">{customerName}</Typography>
              <Typography color="textSecondary" sx={{ mr: "auto" }}>
                {dotted(phone, city)}
              </Typography>
              {wasTakenForNew && <Button onClick={goBack}>{t("desk.someoneElse")}</Button>}
            </Row>
          </Section>
          <OverdueNotice customerId={id} />
        </>
      )}
    </Loaded>
  );
}

/** For the plain form of a new customer, who may have been entered before. */
export const DuplicateNotice = ({ record }: { record?: unknown }) =>
  !record && takesOrders() && <Duplicates />;

function Duplicates({ isOrdering }: { isOrdering?: boolean }) {
  const { setValue } = useFormContext();
  const values = useWatch();
  const { street, city } = siteOf(values);
  const { customerName: name, ico, phone, email } = values;
  const { query } = useSettled({ name, ico, phone, email, street, city });
  const { data, error } = useApi<Api["LikelyDuplicate"][]>("desk/duplicates", query);
  if (error || !data?.length) return null;

  // An address that they do not have yet becomes their new place.
  function orderFor({ customer, pickupPlaceId }: Api["LikelyDuplicate"]) {
    setValue("customerId", customer.id);
    setValue("pickupPlaceId", pickupPlaceId);
    setValue("isNewPlace", !pickupPlaceId && !!street);
  }

  return (
    <Alert severity="warning" sx={{ mt: 2, "& .MuiAlert-message": { flex: 1 } }}>
      <AlertTitle>{t("desk.mayExist")}</AlertTitle>
      <Stack spacing={1}>
        {data.map((duplicate) => {
          const { customer, same } = duplicate;
          const what = formatList(same.map((each) => t(`desk.likenesses.${each}`)));
          return (
            <Row key={customer.id}>
              <Box sx={{ mr: "auto" }}>
                <RecordLink resource="customers" id={customer.id}>
                  <b>{customer.customerName}</b>
                </RecordLink>
                <div>
                  {dotted(customer.street, customer.city, customer.phone, t("desk.same", { what }))}
                </div>
              </Box>
              {customer.isActive && isOrdering && (
                <Button variant="outlined" color="inherit" onClick={() => orderFor(duplicate)}>
                  {t("desk.orderForThem")}
                </Button>
              )}
              {!customer.isActive && <Tag label={t("desk.restoreFirst")} />}
            </Row>
          );
        })}
      </Stack>
    </Alert>
  );
}
