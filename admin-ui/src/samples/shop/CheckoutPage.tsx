import { Button, Divider, Stack, Step, StepButton, Stepper } from "@mui/material";
import { useState } from "react";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { Empty, Page, Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { formatDollars, parentAt, titleAt } from "../widgets/format";
import { EditForm } from "../widgets/forms";
import { Pair, Split } from "../widgets/layout";
import { LinkButton } from "../widgets/links";
import { words } from "../widgets/messages";
import type { CartProduct } from "./calls";
import { useCart } from "./CartButton";
import { CartLine, removeFromCart } from "./CartLine";
import { payments, text } from "./messages";
import { SHOP } from "./ProductCard";

type Address = Record<string, string>;

const field = fieldKinds<Address>();
const ADDRESS = Object.entries({
  name: common.fullname,
  street: crud.street,
  city: crud.city,
  postalCode: crud.postalCode,
}).map(([source, label]) => field.text(source, label, { required: true }));
const PAYMENT = [
  field.choice("payment", text.payment, payments, { required: true, initial: () => "card" }),
];

export function CheckoutPage() {
  const products = useCart().data?.products;
  return (
    <Page narrow title={titleAt("/apps/ecommerce/checkout")} parent={parentAt(SHOP)}>
      {products?.length === 0 && (
        <Section>
          <Empty text={t(text.emptyCart)}>
            <LinkButton to={SHOP} label={text.toShop} />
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
        {[text.cart, words.address, text.payment].map((label, index) => (
          <Step key={label}>
            <StepButton onClick={() => setStep(index)}>{t(label)}</StepButton>
          </Step>
        ))}
      </Stepper>
      <Split columns="1fr 280px">
        <Section>
          {step === 0 && (
            <Stack spacing={2} divider={<Divider />}>
              {products.map((product) => (
                <CartLine key={product.id} product={product} />
              ))}
              <Button variant="contained" onClick={() => setStep(1)} sx={{ alignSelf: "start" }}>
                {t(text.proceed)}
              </Button>
            </Stack>
          )}
          {step === 1 && (
            <EditForm
              fields={ADDRESS}
              record={address}
              label={text.proceed}
              done={false}
              save={deliverTo}
            />
          )}
          {step === 2 && (
            <EditForm
              fields={PAYMENT}
              label={text.order}
              done={text.ordered}
              save={() => Promise.all(products.map(removeFromCart))}
            >
              <Pair label={t(words.address)}>{Object.values(address ?? {}).join(", ")}</Pair>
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
    <Section title={t(text.summary)}>
      <Pair label={t(text.price)}>{formatDollars(price)}</Pair>
      <Pair label={t(text.discount)}>{formatDollars(-discount)}</Pair>
      <Divider sx={{ my: 1 }} />
      <Pair label={t(words.total)}>{formatDollars(price - discount)}</Pair>
    </Section>
  );
}
