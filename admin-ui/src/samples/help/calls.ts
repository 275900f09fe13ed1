import { Hono } from "hono";
import { contains } from "../server/listing";
import { faq } from "./faq";
import { articles, cards, categories } from "./knowledge";
import { pricing } from "./pricing";

export const helpCalls = () =>
  new Hono()
    .get("/faq/data", (c) => {
      const topics = Object.entries(faq).flatMap(([name, topic]) => {
        const qandA = topic.qandA.filter(({ question }) => contains(c.req.query("q"), question));
        return qandA.length ? [[name, { ...topic, qandA }]] : [];
      });
      return c.json(Object.fromEntries(topics));
    })
    .get("/faq/data/knowledge_base", (c) => c.json(cards))
    .get("/faq/data/category", (c) => c.json(categories))
    .get("/faq/data/question", (c) =>
      c.json(articles.find(({ slug }) => slug === c.req.query("slug")) ?? articles[0]),
    )
    .get("/pricing/data", (c) => c.json(pricing));
