import * as put from "../base/put.js";
import { vector, type VectorLike } from "./dim.js";

const RULES = ["geometricMean", "average", "min", "multiply", "max"] as const;

/** How a pair's value follows from its two. Where both give a rule, the later in this list wins. */
export type Combine = (typeof RULES)[number];

/** How a surface rubs and bounces. */
export interface Material {
  /** The default is 0.5. */
  friction?: number;
  /** The share of the closing speed that a bounce gives back. The default is 0. */
  restitution?: number;
  /** A torque against rolling. With none, a ball rolls for ever. */
  rollingResistance?: number;
  /** The same against spin about the normal, in 3D. */
  spinningResistance?: number;
  /** Friction acts as if the surface ran at this velocity, in the collider's axes. */
  surfaceVelocity?: VectorLike;
  /** The default is `"geometricMean"`. */
  frictionRule?: Combine;
  /** The default is `"max"`. */
  restitutionRule?: Combine;
}

export const materialFields: put.Fields<Material> = {
  friction: put.number,
  restitution: put.number,
  rollingResistance: put.number,
  spinningResistance: put.number,
  surfaceVelocity: vector,
  frictionRule: put.choice(RULES),
  restitutionRule: put.choice(RULES),
};

export const material = put.options<Material>(materialFields);
