import { FaceGroup } from "./FaceGroup";
import { STRANGER, UNSURE, useStudy } from "./study";

/** The run's faces by the name that it suggests, for the user to confirm. */
export function TestSet() {
  const { faces, owners } = useStudy();
  const open = faces.filter(({ confirmed }) => !confirmed);
  const suggested = owners.flatMap((owner) => [
    {
      title: owner === STRANGER ? "Suggested: strangers" : `Suggested: ${owner.name}`,
      likely: owner,
      faces: open.filter((face) => face.suggested === owner),
    },
    {
      title: `Unsure: perhaps ${owner.name}`,
      likely: owner,
      faces: open.filter((face) => face.suggested === UNSURE && face.nearest === owner),
    },
  ]);
  const confirmed = owners.map((owner) => ({
    title: owner === STRANGER ? "Confirmed: strangers" : `Confirmed: ${owner.name}`,
    faces: faces.filter((face) => face.confirmed === owner),
  }));
  const halves = [
    {
      heading: "To confirm",
      advice:
        "Select all, click away those that are wrong, and confirm the rest. Shift selects a range. Give the wrong and the unsure ones their names too, or the figures will flatter the run.",
      groups: suggested,
    },
    {
      heading: "In the test set",
      advice: "Only these count. They measure every run on this video, and no run learns from them.",
      groups: confirmed,
    },
  ];
  return halves.map(({ heading, advice, groups }) => {
    const filled = groups.filter((group) => group.faces.length);
    return (
      <div key={heading} className="test-set">
        <h2>{heading}</h2>
        <p className="hint">{advice}</p>
        {filled.map((group) => (
          <FaceGroup key={group.title} {...group} />
        ))}
        {!filled.length && <p className="note">No faces here.</p>}
      </div>
    );
  });
}
