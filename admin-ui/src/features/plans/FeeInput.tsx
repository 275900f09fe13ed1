import { useEffect, useRef } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import type { InputProps } from "../../crud/descriptor";
import { Decimal } from "../../crud/fields";
import { FEES } from "./prices";

/** A plan has one fee, so typing one empties the other two. */
export function FeeInput(props: InputProps) {
  const { getValues, setValue } = useFormContext();
  const typed: unknown = useWatch({ name: props.source });
  const before = useRef(typed);
  useEffect(() => {
    if (typed && !before.current)
      for (const other of FEES)
        if (other !== props.source && getValues(other)) setValue(other, "", { shouldDirty: true });
    before.current = typed;
  }, [typed, props.source, getValues, setValue]);
  return <Decimal {...props} />;
}
