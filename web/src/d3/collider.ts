import { CommonCollider } from "./common-collider.js";

/** A shape on a body, with its material and its layers. */
export class Collider extends CommonCollider {}
