import { useState } from "react";
import type { Method } from "../api/types";
import type { NumberSetting, RunRequest } from "./types";

export function readSettings(method: Method, field: (name: string) => string): Partial<RunRequest> {
  const numbers = (settings: NumberSetting[]) =>
    Object.fromEntries(settings.map(({ name }) => [name, Number(field(name))]));
  return {
    ...Object.fromEntries(method.choices.map(({ name }) => [name, field(name)])),
    ...numbers(method.numbers),
    training: field("finetune") === "off" ? {} : numbers(method.training),
  };
}

/** A field for each setting that the server lists for the method. */
export function SettingFields({ method }: { method: Method }) {
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const [resets, setResets] = useState(0);
  if (!method.choices.length && !method.numbers.length)
    return <p className="hint">{method.label} has nothing to set: it picks its own frames and thresholds.</p>;
  return (
    <>
      {method.choices.map(({ name, label, choices, default: usual }) => (
        <label key={name} className="setting choice">
          <b>{label}</b>
          <select
            name={name}
            value={chosen[name] ?? usual}
            onChange={({ target }) => setChosen({ ...chosen, [name]: target.value })}
          >
            {choices.map((choice) => (
              <option key={choice.name} value={choice.name}>
                {choice.label}
              </option>
            ))}
          </select>
        </label>
      ))}
      <div className="settings">
        {method.numbers.map((setting) => (
          <NumberField key={setting.name} setting={setting} />
        ))}
      </div>
      {method.training.length > 0 && chosen.finetune !== "off" && (
        // A browser can't point at a wrong value while the fold hides it.
        <details className="advanced" onInvalid={({ currentTarget }) => (currentTarget.open = true)}>
          <summary>Advanced: training</summary>
          <div className="settings" key={resets}>
            {method.training.map((setting) => (
              <NumberField key={setting.name} setting={setting} />
            ))}
            <button type="button" className="button" onClick={() => setResets(resets + 1)}>
              Restore the paper's values
            </button>
          </div>
        </details>
      )}
    </>
  );
}

function NumberField({ setting }: { setting: NumberSetting }) {
  const { name, label, symbol, help, min, max, whole } = setting;
  return (
    <label className="setting">
      <b>
        {label} {symbol && <i className="muted">{symbol}</i>}
      </b>
      <small>{help}</small>
      <input
        type="number"
        {...{ name, min, max }}
        step={whole ? 1 : "any"}
        defaultValue={setting.default}
        required
      />
    </label>
  );
}
