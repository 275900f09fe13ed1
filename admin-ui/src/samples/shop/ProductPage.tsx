import { Radio, RadioGroup, Stack, Typography } from "@mui/material";
import { useParams } from "react-router";
import { Columns, Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { useSample } from "../server/client";
import { parentAt } from "../widgets/format";
import { Muted, Picture } from "../widgets/layout";
import { Missing } from "../widgets/Missing";
import type { ShownProduct } from "./calls";
import { Offer, SHOP } from "./ProductCard";

const SWATCHES = {
  primary: "#8566d1",
  success: "#2a9d6f",
  warning: "#e08a1e",
  danger: "#d9534a",
  info: "#3b86d6",
};
type Detail = ShownProduct & { colorOptions: (keyof typeof SWATCHES)[] };

export function ProductPage() {
  const id = Number(useParams().slug?.split("-").at(-1) ?? 26);
  const query = useSample<{ product: Detail }>(`/apps/ecommerce/products/${id}`);
  if (query.error) return <Missing list={SHOP} />;
  return (
    <Loaded query={query}>
      {({ product }) => (
        <Page narrow title={product.name} parent={parentAt(SHOP)}>
          <Section>
            <Columns least={300}>
              <Picture src={product.image} ratio="4 / 3" sx={{ borderRadius: 1 }} />
              <Stack spacing={2} sx={{ justifyContent: "center", px: { md: 3 } }}>
                <Row>
                  <Tag label={product.brand} />
                  {product.hasFreeShipping && (
                    <Tag tone="success" label={t("samples.shop.freeShipping")} />
                  )}
                </Row>
                <Typography sx={{ fontSize: 18 }}>{product.description}</Typography>
                <RadioGroup
                  row
                  aria-label={t("samples.shop.colour")}
                  defaultValue="primary"
                  sx={{ alignItems: "center" }}
                >
                  <Muted sx={{ mr: 1 }}>{t("samples.shop.colour")}</Muted>
                  {product.colorOptions.map((color) => (
                    <Radio
                      key={color}
                      value={color}
                      slotProps={{ input: { "aria-label": t(`samples.shop.colors.${color}`) } }}
                      sx={{ "&, &.Mui-checked": { color: SWATCHES[color] } }}
                    />
                  ))}
                </RadioGroup>
                <Offer product={product} />
              </Stack>
            </Columns>
          </Section>
        </Page>
      )}
    </Loaded>
  );
}
