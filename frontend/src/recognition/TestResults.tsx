import { Link } from "wouter";
import { recognitionPath } from "../app/paths";
import { ratio } from "../runs/describe";
import { count, UNKNOWN } from "../ui/format";
import { OwnerName } from "./Marker";
import { STRANGER, useStudy } from "./study";

const share = (value: number | null | undefined) =>
  typeof value === "number" ? `${(value * 100).toFixed(1)}%` : UNKNOWN;

/** Sections 4.2 and 4.3, on the faces that the user has confirmed. */
export function TestResults() {
  const { video, run, faces, phases, sought, measures } = useStudy();
  const confirmed = faces.flatMap((face) => face.confirmed ?? []);
  const strangers = confirmed.filter((owner) => owner === STRANGER).length;
  const unmatched = measures.unmatched > 0 && (
    <p className="note" data-warning>
      Left out: {count(measures.unmatched, "test face")} that this run's sample of faces does not have.
    </p>
  );
  if (!confirmed.length) {
    return (
      <>
        <div className="invitation">
          <p>
            Confirm whose some of the faces are, strangers included, to see accuracy, separation and false
            negatives.
          </p>
          <Link className="button primary" href={`${recognitionPath(video, run.id)}/test-set`}>
            Confirm faces
          </Link>
        </div>
        {unmatched}
      </>
    );
  }
  const titles = phases.map(({ title }) => (
    <th key={title} scope="col">
      {title}
    </th>
  ));
  return (
    <>
      <div className="test-results">
        <dl className="accuracy">
          {phases.map(({ title, accuracy }) => (
            <div key={title}>
              <dt>Accuracy {title.toLowerCase()}</dt>
              <dd>{share(accuracy)}</dd>
            </div>
          ))}
        </dl>
        <table aria-label="Separation from strangers">
          <thead>
            <tr>
              <th rowSpan={2} scope="col">
                Character
              </th>
              <th rowSpan={2} scope="col">
                Test faces
              </th>
              <th colSpan={phases.length} scope="colgroup">
                Average separation
              </th>
              <th colSpan={phases.length} scope="colgroup">
                False-negative rate
              </th>
            </tr>
            <tr>
              {titles}
              {titles}
            </tr>
          </thead>
          <tbody>
            {sought.map(({ owner }) => {
              const own = phases.map(({ separations }) =>
                separations.find(({ character }) => character === owner.id),
              );
              return (
                <tr key={owner.id}>
                  <th scope="row">
                    <OwnerName owner={owner} />
                  </th>
                  <td>{confirmed.filter((each) => each === owner).length}</td>
                  {own.map((each, index) => (
                    <td key={index}>{ratio(each?.average)}</td>
                  ))}
                  {own.map((each, index) => (
                    <td key={index}>{share(each?.false_negative_rate)}</td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <p className="hint">
        {strangers
          ? `Separation is how much further from a character the faces of strangers (${strangers} confirmed) lie than their own do, on average. A false negative is a face of theirs beyond the nearest stranger's.`
          : "Separation and false negatives are measured against strangers. Confirm a few to see them."}
      </p>
      {unmatched}
    </>
  );
}
