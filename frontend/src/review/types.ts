import type { components } from "../api/schema";
import type { Item } from "../editing/lanes";

type Schemas = components["schemas"];

export type Answer = Schemas["Answer"];
export type Correction = Schemas["Correction"];
export type Disagreement = Schemas["Disagreement"];
export type Question = Schemas["Question"];
export type Reason = Schemas["Reason"];
export type TimelineSummary = Schemas["TimelineSummary"];

/** Only a run's has evidence. */
export type StackedSlot = Item & Partial<Pick<Schemas["Slot"], "evidence" | "confidence">>;
