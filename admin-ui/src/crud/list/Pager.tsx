import { Pagination, useListContext } from "react-admin";

export function Pager({ sizes }: { sizes: number[] }) {
  const { total, error } = useListContext();
  return !!total && !error && <Pagination rowsPerPageOptions={sizes} />;
}
