export const MAKERS = {
  unstated: "Not known",
  person: "A person",
  model: "A model",
  corrected: "A model, corrected",
};
export type Maker = keyof typeof MAKERS;

/** For files that don't say who made their slots. */
export function MakerField(props: { label: string; value: Maker; onChange: (maker: Maker) => void }) {
  return (
    <label className="field">
      {props.label}
      <select value={props.value} onChange={({ target }) => props.onChange(target.value as Maker)}>
        {Object.entries(MAKERS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
