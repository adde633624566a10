/** The timeline API, in the editor's terms. */

import { api, body, byId } from "../api/client";
import type { components } from "../api/schema";
import type { Snapshot, TimelineServer } from "./editor";
import {
  answerAt,
  ANSWERS,
  apply,
  type Change,
  cutAt,
  CUTS,
  DONE,
  isSlot,
  type Item,
  toLanes,
  UNSURE,
} from "./lanes";
import type { Edit } from "./outbox";

type Contents = components["schemas"]["Contents"];

export const STRETCH_LANES = { done: DONE, unsure: UNSURE };
const LONGEST_LABEL = 80;

function itemsOf({ slots, stretches, cuts, answers }: Contents): Item[] {
  return [
    ...slots.map(({ id, character, start, end, note, tags }) => ({
      id,
      lane: character,
      start,
      end,
      note,
      tags,
    })),
    ...stretches.map(({ id, state, start, end }) => ({ id, lane: STRETCH_LANES[state], start, end })),
    ...cuts.map(cutAt),
    ...answers.map(answerAt),
  ];
}

function contentsOf({ before, after }: Change) {
  const kept = new Set(after.map((item) => item.id));
  const startsIn = (lane: number, items: readonly Item[]) =>
    items.flatMap((item) => (item.lane === lane ? item.start : []));
  return {
    put: after.filter(isSlot).map(({ id, lane, start, end, note, tags = [] }) => ({
      id,
      character: lane,
      start,
      end,
      note,
      tags: [...tags],
    })),
    stretches: after
      .filter(({ lane }) => lane === DONE || lane === UNSURE)
      .map(({ id, lane, start, end }) => ({
        id,
        start,
        end,
        state: lane === DONE ? ("done" as const) : ("unsure" as const),
      })),
    delete: before.flatMap((item) =>
      [CUTS, ANSWERS].includes(item.lane) || kept.has(item.id) ? [] : item.id,
    ),
    add_cuts: startsIn(CUTS, after),
    remove_cuts: startsIn(CUTS, before),
    give_answers: startsIn(ANSWERS, after),
    withdraw_answers: startsIn(ANSWERS, before),
  };
}

function requestFor({ id, label, blind, replay, ...change }: Edit) {
  return {
    id,
    blind,
    label: label ? label.slice(0, LONGEST_LABEL) : undefined,
    ...(replay ? { replay } : contentsOf(change)),
  };
}

export function serverOf(id: number): TimelineServer {
  const changes = async (since: number, until?: number) => {
    const params = { path: { id }, query: { since, until } };
    const { before, after, ...rest } = await body(api.GET("/api/timelines/{id}/changes/", { params }));
    return { ...rest, before: itemsOf(before), after: itemsOf(after) };
  };

  const whole = async () => {
    const { video, version, from_prediction, slots, stretches, answers } = await body(
      api.GET("/api/timelines/{id}/", byId(id)),
    );
    const lanes = toLanes(itemsOf({ slots, stretches, cuts: [], answers }));
    return { video, version, fromPrediction: from_prediction, lanes };
  };

  const caughtUp = async ({ video, version, lanes }: Snapshot) => {
    const news = await changes(version);
    return { video, version: news.version, fromPrediction: news.from_prediction, lanes: apply(lanes, news) };
  };

  return {
    load: async (known) => {
      const timeline = await (known ? caughtUp(known) : whole());
      const cuts = await body(api.GET("/api/videos/{id}/cuts/", byId(timeline.video)));
      const lanes = new Map(timeline.lanes).set(CUTS, cuts.frames.map(cutAt));
      return { ...timeline, cutsVersion: cuts.version, cutsUntil: cuts.detected_until, lanes };
    },
    save: async (edit, baseVersion) => {
      const request = { ...byId(id), body: { ...requestFor(edit), base_version: baseVersion } };
      return (await body(api.POST("/api/timelines/{id}/edits/", request))).version;
    },
    changeOf: async (version) => {
      const { before, after } = await changes(version - 1, version);
      return { before, after };
    },
  };
}
