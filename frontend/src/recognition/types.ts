import type { components } from "../api/schema";

type Schemas = components["schemas"];

export type Epoch = Schemas["Epoch"];
export type FaceView = Schemas["FaceView"];
export type Measures = Schemas["Measures"];
export type Recognition = Schemas["Recognition"];
export type TestSetChange = Schemas["PatchedTestSetChangeRequest"];
export type ViewMeasures = Schemas["ViewMeasures"];
