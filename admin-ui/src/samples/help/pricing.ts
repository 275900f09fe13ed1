import { drawing } from "../invented/pictures";

export const pricing = {
  basicPlan: {
    title: "Basic",
    img: drawing("M12 21V11M12 14q-7 0-7-7 7 0 7 7M12 11q0-7 7-7 0 7-7 7M8 21h8", 0),
    subtitle: "For trying things out",
    monthlyPrice: 0,
    yearlyPlan: { perMonth: 0, totalAnnual: 0 },
    planBenefits: [
      "100 responses a month",
      "Up to 2 subdomains",
      "Unlimited forms",
      "Help by e-mail",
    ],
    popular: false,
  },
  standardPlan: {
    title: "Standard",
    img: drawing("M3 11l9-8 9 8M5 10v11h14V10M10 21v-6h4v6", 1),
    subtitle: "For a growing team",
    monthlyPrice: 49,
    yearlyPlan: { perMonth: 40, totalAnnual: 480 },
    planBenefits: ["Unlimited responses", "Your own domain", "Shared workspaces", "Help by chat"],
    popular: true,
  },
  enterprisePlan: {
    title: "Enterprise",
    img: drawing("M4 21V3h10v18M14 9h6v12H4M8 7h2M8 11h2M8 15h2M17 13v4", 3),
    subtitle: "For a whole company",
    monthlyPrice: 99,
    yearlyPlan: { perMonth: 80, totalAnnual: 960 },
    planBenefits: ["Everything in Standard", "5GB file storage", "Single sign-on", "Help by phone"],
    popular: false,
  },
  qandA: [
    {
      question: "What counts as a response?",
      ans: "One form that someone has filled in and sent.",
    },
    {
      question: "Can I cancel at any time?",
      ans: "Yes. Your plan then runs to the end of the paid period.",
    },
    { question: "Do prices include tax?", ans: "No. It is added according to your country." },
  ],
};
