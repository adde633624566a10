import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { SHOWN_INLINE } from "../api/cache";
import { Problem, Spinner } from "./status";

interface Props {
  submit: string;
  danger?: boolean;
  disabled?: boolean;
  /** Gets a reader of the form's fields. What it throws is shown in the form. */
  onSubmit: (field: (name: string) => string) => Promise<unknown>;
  onDone?: () => void;
  onCancel?: () => void;
  children?: ReactNode;
}

export function Form({
  submit,
  danger = false,
  disabled = false,
  onSubmit,
  onDone,
  onCancel,
  children,
}: Props) {
  const { mutate, error, isPending } = useMutation({
    mutationFn: onSubmit,
    onSuccess: onDone,
    meta: SHOWN_INLINE,
  });
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        if (!isPending) mutate((name) => fields.get(name) as string);
      }}
    >
      {children}
      {error && <Problem>{error.message}</Problem>}
      <footer>
        {onCancel && (
          <button type="button" className="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        <button
          className={danger ? "button danger" : "button primary"}
          disabled={disabled}
          aria-busy={isPending}
        >
          {isPending && <Spinner />}
          {submit}
        </button>
      </footer>
    </form>
  );
}
