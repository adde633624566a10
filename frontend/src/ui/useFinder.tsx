import { useDeferredValue, useState } from "react";

const FEW = 12;

/** So that "zoe" finds Zoë. */
const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Narrows a list by name. A short list gets no field. */
export function useFinder<Item extends { name: string }>(items: Item[], label: string) {
  const [typed, setTyped] = useState("");
  const words = plain(useDeferredValue(typed)).split(/\s+/);
  const found = items.filter(({ name }) => words.every((word) => plain(name).includes(word)));
  const field = (items.length > FEW || typed) && (
    <input
      type="search"
      aria-label={label}
      placeholder={`${label}…`}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
  const none = typed && !found.length && <p className="hint">No name has “{typed}” in it.</p>;
  return { found, field, none };
}
