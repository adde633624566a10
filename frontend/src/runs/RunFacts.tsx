import { useQuery } from "@tanstack/react-query";
import type { Run } from "../api/types";
import { methodsQuery } from "./api";
import { settingsOf } from "./describe";

/** How a run was made. */
export function RunFacts({ run }: { run: Run }) {
  const method = useQuery(methodsQuery).data?.find(({ name }) => name === run.method);
  const facts = [
    ...(method ? settingsOf(run, method) : []),
    ...Object.entries(run.models),
    ["device", run.device],
  ];
  return (
    <dl className="facts" aria-label="Settings and models">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label?.replaceAll("_", " ")}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
