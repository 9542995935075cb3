export { rankComments } from "./comments.js";
export { groupAlike } from "./groups.js";
export { orderForMarking } from "./order.js";
