import { Alert, Stack, Typography } from "@mui/material";
import { useWatch } from "react-hook-form";
import { useNavigate } from "react-router";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { Loaded } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatList, formatMoney, formatNumber } from "../../i18n/format";
import { showSuccess } from "../../ui/toastStore";
import { customerTarget } from "../customers/work";

type Customer = Api["Customer"];
type Counts = Api["MergeCounts"];

const kept = fieldKinds<Api["MergeTarget"]>().reference(
  "intoId",
  {
    ...customerTarget,
    label: "merging.kept",
    // Two who were entered twice have the same name.
    describe: (each: Customer) =>
      dotted(each.customerName, each.ico, each.street, each.phone, `#${each.id}`),
  },
  { required: true, isWide: true },
);

export function MergeButton({ record: customer }: { record: Customer }) {
  const navigate = useNavigate();
  if (!can("merge", "merging")) return null;
  return (
    <DialogButton
      isWide
      label={t("merging.merge")}
      title={dotted(customer.customerName, `#${customer.id}`)}
      explanation={t("merging.explanation")}
      fields={[kept]}
      act={async ({ intoId }) => {
        await post(`customers/${customer.id}/merge`, { intoId });
        showSuccess(t("merging.done"));
        await navigate(pathTo.show("customers", Number(intoId)));
      }}
    >
      <Preview emptiedId={customer.id} />
    </DialogButton>
  );
}

function Preview({ emptiedId }: { emptiedId: number }) {
  const intoId: number | null = useWatch({ name: "intoId" });
  const query = useApi<Api["MergePreview"]>(
    `customers/${emptiedId}/merge`,
    { intoId },
    { enabled: !!intoId, placeholderData: undefined },
  );
  if (!intoId) return null;
  return (
    <Loaded query={query}>
      {({ moved, balance, sharedPlaces, doubledPlans, overlappingOffers, ...preview }) => (
        <Stack spacing={1.5}>
          <Row sx={{ gap: 0.5 }}>
            {(Object.keys(moved) as (keyof Counts)[])
              .filter((name) => moved[name] > 0)
              .map((name) => (
                <Tag
                  key={name}
                  label={`${t(`merging.moved.${name}`)}: ${formatNumber(moved[name])}`}
                />
              ))}
          </Row>
          <Typography>{t("merging.balance", { amount: formatMoney(balance) })}</Typography>
          {sharedPlaces > 0 && (
            <Typography>{t("merging.sharedPlaces", { count: sharedPlaces })}</Typography>
          )}
          {moved.logins > 0 && <Typography>{t("merging.logins")}</Typography>}
          {preview.hasOtherIco && <Alert severity="error">{t("merging.otherIco")}</Alert>}
          {doubledPlans > 0 && (
            <Alert severity="warning">{t("merging.doubledPlans", { count: doubledPlans })}</Alert>
          )}
          {overlappingOffers.length > 0 && (
            <Alert severity="warning">
              {t("merging.offers", { services: formatList(overlappingOffers) })}
            </Alert>
          )}
          {preview.hasVillageTerms && <Alert severity="warning">{t("merging.village")}</Alert>}
        </Stack>
      )}
    </Loaded>
  );
}
