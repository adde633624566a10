import type { ReactNode } from "react";
import { Link } from "wouter";
import { recognitionPath } from "../app/paths";
import { count } from "../ui/format";
import { useEpochs } from "./api";
import { Curves } from "./Curves";
import { Distances } from "./Distances";
import { FaceMaps, Outliers } from "./FaceMaps";
import { Inspector } from "./Inspector";
import { useStudy } from "./study";
import { TestResults } from "./TestResults";
import { TestSet } from "./TestSet";

export function Card({ title, about, children }: { title: string; about?: string; children: ReactNode }) {
  return (
    <section className="study-card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <small>{about}</small>
      </header>
      {children}
    </section>
  );
}

export function StudyView({ confirming }: { confirming: boolean }) {
  const { video, run, measures } = useStudy();
  const path = recognitionPath(video, run.id);
  return (
    <main className="study">
      <div className="study-body" key={String(confirming)}>
        <header>
          <h1>Recognition</h1>
          <nav className="study-tabs" aria-label="Views">
            <Link href={path} aria-current={confirming ? undefined : "page"}>
              Results
            </Link>
            <Link href={`${path}/test-set`} aria-current={confirming ? "page" : undefined}>
              Test set <span className="badge">{measures.confirmed.length}</span>
            </Link>
          </nav>
        </header>
        {confirming ? <TestSet /> : <Results />}
      </div>
      <Inspector />
    </main>
  );
}

function Results() {
  const { run, faces, measures } = useStudy();
  const epochs = useEpochs(run) ?? [];
  return (
    <>
      <Card title="On the test set">
        <TestResults />
      </Card>
      <Card
        title="Map of faces"
        about={`${count(faces.length, "face")} of the video by t-SNE, which puts like near like. Each is marked as confirmed, or else as the run names it.`}
      >
        <FaceMaps />
      </Card>
      <Card title="Training">
        {run.finetune === "off" ? (
          <p className="note">
            This run was not fine-tuned. Start one with fine-tuning to compare before and after.
          </p>
        ) : (
          <Curves epochs={epochs} training={run.training} measures={measures} />
        )}
      </Card>
      <Card
        title="Distances"
        about="Each face's mean distance to a character's pictures, through the video. A face is named only under the threshold."
      >
        <Distances />
      </Card>
      <Card
        title="Outliers"
        about="Faces that end up among other people's on the map, the furthest from their character first."
      >
        <Outliers />
      </Card>
    </>
  );
}
