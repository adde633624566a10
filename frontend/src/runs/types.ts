import type { components } from "../api/schema";

type Schemas = components["schemas"];

export type BoxTrack = Schemas["BoxTrack"];
export type NumberSetting = Schemas["NumberSetting"];
export type RunRequest = Schemas["RunRequest"];
