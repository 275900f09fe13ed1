import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { get, type Query } from "../api/client";
import { messageOf } from "../api/problem";
import { showFailure } from "../ui/toastStore";

export function useApi<T>(
  path: string,
  query?: Query,
  options: { enabled?: boolean; refetchInterval?: number; placeholderData?: undefined } = {},
) {
  return useQuery({
    queryKey: ["api", path, query],
    queryFn: () => get<T>(path, query),
    placeholderData: keepPreviousData,
    ...options,
  });
}

/** Any write may change any list, so all that is shown is read again. */
export function useReloadAll() {
  const queries = useQueryClient();
  return () => queries.invalidateQueries({ predicate: (query) => !query.meta?.isSnapshot });
}

export function useAction<Input = void, Result = unknown>(
  action: (input: Input) => Promise<Result>,
) {
  const reloadAll = useReloadAll();
  return useMutation({
    mutationFn: action,
    onError: (error) => showFailure(messageOf(error)),
    onSettled: () => void reloadAll(),
  });
}
