import { type ComponentProps, useEffect, useEffectEvent, useRef, useState } from "react";
import { toast } from "./toast";

interface Props extends Omit<ComponentProps<"input">, "value"> {
  value: string;
  /** Gets what was typed, on Enter or on leaving the field. What it throws is shown. */
  onCommit: (typed: string) => void;
}

/** Shows a value that changes by itself, and lets the user type over it. Escape takes the typing back. */
export function TypedField({ value, onCommit, ...props }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const abandoned = useRef(false);
  const commit = () => {
    try {
      if (typed !== null && typed !== value && !abandoned.current) onCommit(typed);
    } catch (error) {
      toast((error as Error).message);
    }
    abandoned.current = false;
    setTyped(null);
  };

  const onLeavingPage = useEffectEvent(commit);
  useEffect(() => {
    const listener = () => onLeavingPage();
    window.addEventListener("pagehide", listener);
    return () => window.removeEventListener("pagehide", listener);
  }, []);

  return (
    <input
      autoComplete="off"
      {...props}
      value={typed ?? value}
      onFocus={({ target }) => target.select()}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={({ key, currentTarget, nativeEvent }) => {
        if (nativeEvent.isComposing || (key !== "Enter" && key !== "Escape")) return;
        abandoned.current = key === "Escape";
        currentTarget.blur();
      }}
    />
  );
}
