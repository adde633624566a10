import { Server } from "lucide-react";
import { moment } from "../ui/format";
import { KINDS, type ListedJob, QUEUES, type Worker } from "./queue";

export function Machines({ workers, jobs }: { workers: Worker[]; jobs: ListedJob[] }) {
  const machines = [...new Set(workers.map(({ machine }) => machine))];
  if (!machines.length)
    return (
      <p className="note">
        No worker is running, so no job starts. Start one with <code>victer worker</code>.
      </p>
    );
  return (
    <ul className="machines">
      {machines.map((machine) => (
        <li key={machine} aria-label={machine}>
          <h3>
            <Server /> <span className="ellipsis">{machine}</span>
          </h3>
          <ul>
            {workers
              .filter((worker) => worker.machine === machine)
              .map((worker) => (
                <WorkerRow key={worker.name} worker={worker} jobs={jobs} />
              ))}
          </ul>
        </li>
      ))}
    </ul>
  );
}

function activity({ alive, idle, job: id, heartbeat_at }: Worker, jobs: ListedJob[]): string {
  if (!alive) return `Silent since ${moment(heartbeat_at)}`;
  if (idle) return "Idle";
  const job = jobs.find((each) => each.id === id);
  if (!job) return "Busy";
  const leader = jobs.find((each) => each.id === job.leader);
  return leader ? `Helping with ${leader.subject}` : job.subject || KINDS[job.kind];
}

function WorkerRow({ worker, jobs }: { worker: Worker; jobs: ListedJob[] }) {
  return (
    <li data-state={!worker.alive ? "silent" : worker.idle ? "idle" : "busy"}>
      <span>{QUEUES[worker.queue]}</span>
      <span className="ellipsis">{activity(worker, jobs)}</span>
      <small>
        {worker.device === "cpu" ? "CPU" : worker.device} · {worker.processor}
      </small>
    </li>
  );
}
