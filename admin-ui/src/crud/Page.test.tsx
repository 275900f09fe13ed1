import { render, screen } from "@testing-library/react";
import { Problem } from "../api/problem";
import { Loaded } from "./Page";

const loaded = (error) => (
  <Loaded query={{ data: "a", error, refetch() {} }}>{() => <input />}</Loaded>
);

test("a reload that fails says so and keeps the page, unless the server refuses it", () => {
  const { rerender } = render(loaded(null));
  const input = screen.getByRole("textbox");
  rerender(loaded(new Problem(500, "SERVER_ERROR")));
  expect(screen.getByRole("alert")).toBeVisible();
  expect(input).toBeInTheDocument();
  rerender(loaded(new Problem(404, "NOT_FOUND")));
  expect(input).not.toBeInTheDocument();
});
