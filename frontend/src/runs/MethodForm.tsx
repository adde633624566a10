import "./newRun.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Method } from "../api/types";
import { Form } from "../ui/Form";
import { Awaiting } from "../ui/status";
import { methodsQuery } from "./api";
import { readSettings } from "./SettingFields";
import type { RunRequest } from "./types";

interface Props {
  canStart?: (method: Method) => boolean;
  onStart: (method: Method, settings: Partial<RunRequest>, field: (name: string) => string) => Promise<void>;
  onCancel: () => void;
  /** The fields for the method that is picked. */
  children: (method: Method) => ReactNode;
}

/** A choice of method, beside its settings. */
export function MethodForm({ canStart = () => true, onStart, onCancel, children }: Props) {
  const methods = useQuery(methodsQuery);
  const [picked, setPicked] = useState<string>();
  const method = methods.data?.find((each) => (picked ? each.name === picked : each.default));
  if (!methods.data || !method) return <Awaiting queries={[methods]} />;
  return (
    <Form
      submit="Start"
      disabled={!canStart(method)}
      onSubmit={(field) => onStart(method, { ...readSettings(method, field), method: method.name }, field)}
      onCancel={onCancel}
    >
      <div className="new-run">
        <div className="methods" role="radiogroup" aria-label="Method">
          {methods.data.map(({ name, label, summary }) => (
            <label key={name}>
              <input
                type="radio"
                name="method"
                checked={name === method.name}
                autoFocus={name === method.name}
                onChange={() => setPicked(name)}
              />
              <b>{label}</b>
              <small>{summary}</small>
            </label>
          ))}
        </div>
        <div className="run-settings">{children(method)}</div>
      </div>
    </Form>
  );
}
