// One download, so that the second is at hand as soon as the roll is made.
export { ExtraDieOffer } from "./ExtraDieOffer";
export { RequestFate } from "./RequestFate";
