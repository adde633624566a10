import { useEffect, useRef } from "react";

/** A ref whose element is scrolled into sight whenever `wanted` turns true, or names something else. */
export function useInSight<E extends Element>(wanted: boolean | string | undefined) {
  const ref = useRef<E>(null);
  useEffect(() => {
    if (wanted) ref.current?.scrollIntoView({ block: "nearest" });
  }, [wanted]);
  return ref;
}
