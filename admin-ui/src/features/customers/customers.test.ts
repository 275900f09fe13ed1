import { storeSession } from "../../api/session";
import { fieldsOf } from "../../crud/descriptor";
import { formValues, payloadOf } from "../../crud/form/payload";
import { sessionOf } from "../../testing/server";
import { customers } from "./customers";

storeSession(sessionOf("a"));
const fields = fieldsOf(customers);
const person = { fullname: "Petra Malá", email: "petra@example.com" };
const stored = {
  id: 7,
  customerName: "Obec",
  email: "obec@example.com",
  phone: "123",
  country: "CZ",
  invoiceDetail: "place",
  dueDays: 14,
};
const payload = (typed, record) =>
  payloadOf(fields, { ...formValues(fields, record), ...typed }, record);

test("empty text is dropped from a new customer", () => {
  expect(payload({ customerName: "Obec", ico: "", phone: "  " })).toEqual({
    customerName: "Obec",
    country: "CZ",
    invoiceDetail: "place",
    isReminderExempt: false,
  });
});

test("the login goes along only with isLogin", () => {
  expect(payload({ isLogin: true, addUserModel: person }).addUserModel).toEqual(person);
  expect(Object.keys(payload({ isLogin: false, addUserModel: person }))).toEqual([
    "country",
    "invoiceDetail",
    "isReminderExempt",
  ]);
});

test("an edit sends what changed, and null for what was cleared", () => {
  expect(payload({ addUserModel: { fullname: "", email: "" } }, stored)).toEqual({});
  expect(payload({ phone: "", addUserModel: person }, stored)).toEqual({
    phone: null,
    addUserModel: person,
  });
});

test("place links are diffed, and go with the customer", () => {
  const saved = (places) =>
    customers.completePayload(
      {},
      { pickupPlaces: places },
      { pickupPlaces: [{ id: 1 }, { id: 2 }] },
    );
  expect(saved([{ id: 2 }, { id: 3 }])).toEqual({ linkPlaceIds: [3], unlinkPlaceIds: [1] });
  expect(saved([{ id: 2 }, { id: 1 }])).toEqual({});
});
