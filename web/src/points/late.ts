import { onDemand } from "../ui/onDemand";

// Only a game with points loads them.
export const PointsBar = onDemand(async () => ({ default: (await import("./onSheet")).PointsBar }));
export const PointsList = onDemand(async () => ({ default: (await import("./onSheet")).PointsList }));
export const RequestFate = onDemand(async () => ({ default: (await import("./onRequest")).RequestFate }));
export const ExtraDieOffer = onDemand(async () => ({ default: (await import("./onRequest")).ExtraDieOffer }));
