import { Button, Divider, Stack, Step, StepButton, Stepper } from "@mui/material";
import { useState } from "react";
import { fieldKinds } from "../../crud/fields";
import { Empty, Page, Section } from "../../crud/Page";
import { t, type Key } from "../../i18n/catalogue";
import { formatDollars, parentAt, titleAt } from "../widgets/format";
import { EditForm } from "../widgets/forms";
import { Pair, Split } from "../widgets/layout";
import { LinkButton } from "../widgets/links";
import type { CartProduct } from "./calls";
import { useCart } from "./CartButton";
import { CartLine, removeFromCart } from "./CartLine";
import { SHOP } from "./ProductCard";

type Address = Record<string, string>;

const field = fieldKinds<Address>();
const ADDRESS = Object.entries<Key>({
  name: "common.fullname",
  street: "crud.street",
  city: "crud.city",
  postalCode: "crud.postalCode",
}).map(([source, label]) => field.text(source, label, { required: true }));
const PAYMENT = [
  field.choice("payment", "samples.shop.payment", "samples.shop.payments", {
    required: true,
    initial: () => "card",
  }),
];

export function CheckoutPage() {
  const products = useCart().data?.products;
  return (
    <Page narrow title={titleAt("/apps/ecommerce/checkout")} parent={parentAt(SHOP)}>
      {products?.length === 0 && (
        <Section>
          <Empty text={t("samples.shop.emptyCart")}>
            <LinkButton to={SHOP} label="samples.shop.toShop" />
          </Empty>
        </Section>
      )}
      {!!products?.length && <Steps products={products} />}
    </Page>
  );
}

function Steps({ products }: { products: CartProduct[] }) {
  const [step, setStep] = useState(0);
  const [address, setAddress] = useState<Address>();
  function deliverTo(typed: Address) {
    setAddress(typed);
    setStep(2);
  }
  return (
    <>
      <Stepper activeStep={step} sx={{ maxWidth: 560, py: 1 }}>
        {(["samples.shop.cart", "samples.words.address", "samples.shop.payment"] as const).map(
          (label, index) => (
            <Step key={label}>
              <StepButton onClick={() => setStep(index)}>{t(label)}</StepButton>
            </Step>
          ),
        )}
      </Stepper>
      <Split columns="1fr 280px">
        <Section>
          {step === 0 && (
            <Stack spacing={2} divider={<Divider />}>
              {products.map((product) => (
                <CartLine key={product.id} product={product} />
              ))}
              <Button variant="contained" onClick={() => setStep(1)} sx={{ alignSelf: "start" }}>
                {t("samples.shop.proceed")}
              </Button>
            </Stack>
          )}
          {step === 1 && (
            <EditForm
              fields={ADDRESS}
              record={address}
              label="samples.shop.proceed"
              done={false}
              save={deliverTo}
            />
          )}
          {step === 2 && (
            <EditForm
              fields={PAYMENT}
              label="samples.shop.order"
              done="samples.shop.ordered"
              save={() => Promise.all(products.map(removeFromCart))}
            >
              <Pair label={t("samples.words.address")}>
                {Object.values(address ?? {}).join(", ")}
              </Pair>
            </EditForm>
          )}
        </Section>
        <Summary products={products} />
      </Split>
    </>
  );
}

function Summary({ products }: { products: CartProduct[] }) {
  const sum = (of: (product: CartProduct) => number) =>
    products.reduce((total, each) => total + of(each), 0);
  const price = sum((product) => product.price * product.qty);
  const discount =
    sum((product) => Math.round(product.price * product.qty * product.discountPercentage)) / 100;
  return (
    <Section title={t("samples.shop.summary")}>
      <Pair label={t("samples.shop.price")}>{formatDollars(price)}</Pair>
      <Pair label={t("samples.shop.discount")}>{formatDollars(-discount)}</Pair>
      <Divider sx={{ my: 1 }} />
      <Pair label={t("samples.words.total")}>{formatDollars(price - discount)}</Pair>
    </Section>
  );
}
