const topic = (icon: string, title: string, subtitle: string, answers: Record<string, string>) => ({
  icon,
  title,
  subtitle,
  qandA: Object.entries(answers).map(([question, ans]) => ({ question, ans })),
});

export const faq = {
  payment: topic("CreditCard", "Payment", "Cards, transfers and receipts", {
    "Which cards do you accept?": "All common debit and credit cards.",
    "When is my card charged?": "On the day that your order leaves our warehouse.",
    "Can I pay on delivery?": "Yes, in cash or by card, at no extra cost.",
  }),
  delivery: topic("Truck", "Delivery", "When and where parcels arrive", {
    "How long does delivery take?":
      "Between one and eight days. The cart shows the date for each item.",
    "What if I am not at home?": "The courier tries again on the next working day.",
  }),
  cancellationReturn: topic("Refresh", "Cancellation & Return", "Changing your mind", {
    "Can I cancel an order?": "Yes, until it is packed.",
    "How do I return an item?": "Send it back within 30 days, with the label from the box.",
  }),
  myOrders: topic("Package", "My Orders", "Following and changing orders", {
    "Where is my order now?": "The confirmation e-mail links to its progress.",
    "Can I change the address?": "Write to us before the parcel leaves, and we will redirect it.",
  }),
  productServices: topic("Settings", "Product & Services", "Warranty and repairs", {
    "How long is the warranty?": "Two years for everything that we sell.",
    "Do you sell spare parts?": "Yes, for lamps, clocks and headphones.",
  }),
};

export type FaqTopic = typeof faq.payment;
