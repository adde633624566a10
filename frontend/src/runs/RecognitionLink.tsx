import { ChartScatter } from "lucide-react";
import { Link } from "wouter";
import type { Run } from "../api/types";
import { recognitionPath } from "../app/paths";
import { useWorkspace } from "../workspace/workspace";

export function RecognitionLink({ run }: { run: Run }) {
  return (
    <Link className="button" href={recognitionPath(useWorkspace().video, run.id)}>
      <ChartScatter /> Recognition
    </Link>
  );
}
