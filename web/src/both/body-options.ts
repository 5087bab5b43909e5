import { Mismatch } from "../base/error.js";
import * as put from "../base/put.js";
import type { Put } from "../base/put.js";
import type { Body } from "./body.js";
import * as colliders from "./common-collider.js";
import type { ColliderOptions, ColliderSettings } from "./common-collider.js";
import { type Motion, shape } from "./common-shape.js";
import * as dim from "./dim.js";
import type { Inertia, VectorLike } from "./dim.js";
import { Member } from "./member.js";
import type { Shape } from "./shape.js";
import * as values from "./values.js";

interface BodySettings extends Motion {
  /** Its own, in place of the world's or a field's. */
  gravity?: values.Gravity;
  gravityScale?: number;
  /** In `t` seconds its velocity falls to `exp(-damping * t)` of itself. */
  damping?: number;
  angularDamping?: number;
  /** By default these three follow from its colliders. The last two are in its own axes. */
  mass?: number;
  centerOfMass?: VectorLike;
  inertia?: Inertia;
  /** Contacts do not turn it. */
  lockRotation?: boolean;
  /** The axes of the world that it does not move along or turn about. */
  lockAxes?: Iterable<values.Axis>;
  /** A kinematic body does not stop, even to spare what it would crush. */
  unstoppable?: boolean;
  /** The bodies that it passes through. */
  ignore?: Iterable<Body>;
  /** In 2D, the highest is picked first. */
  zOrder?: number;
  /** How a character walks, and the velocity that it wants at first. */
  gait?: values.Gait;
  walk?: VectorLike;
  /** With false, it takes no part in anything until it is enabled. */
  enabled?: boolean;
}

/** A body. The settings of a collider, given here, serve each collider that lacks its own. */
export interface BodyOptions extends BodySettings, ColliderSettings {
  /** The default is `"dynamic"`. */
  kind?: values.BodyKind;
  /** The shape of its one collider. */
  shape?: Shape;
  /** In place of a `shape`. The list may be empty. */
  colliders?: readonly ColliderOptions[];
  name?: string;
  userData?: unknown;
}

const { boolean, number } = put;
const { vector } = dim;

export const body = Member.put<Body>("Body");
export const axes = put.list(values.axis);

const fields: put.Fields<BodySettings> = {
  position: vector,
  rotation: dim.rotation,
  velocity: vector,
  angularVelocity: dim.spin,
  gravity: values.gravity,
  gravityScale: number,
  damping: number,
  angularDamping: number,
  mass: number,
  centerOfMass: vector,
  inertia: dim.inertia,
  lockRotation: boolean,
  lockAxes: axes,
  unstoppable: boolean,
  ignore: put.list(body),
  zOrder: number,
  gait: values.gait,
  walk: vector,
  enabled: boolean,
};

const shared = Object.keys(colliders.settingsFields) as (keyof ColliderSettings)[];
const known = ["kind", "shape", "colliders", ...Object.keys(fields), ...shared, "name", "userData"];
const [settings, sharedSettings] = [put.some(fields), put.some(colliders.settingsFields)];

export const bodyOptions: Put<BodyOptions> = (call, value) => {
  put.checkKeys(value, known);
  put.at(call, "name", put.name, value.name);
  put.at(call, "kind", values.kind, value.kind ?? "dynamic");
  if (value.colliders === undefined) {
    put.at(call.push(1), "shape", shape, value.shape!);
    sharedSettings(call, value);
  } else {
    if (value.shape !== undefined) throw new Mismatch("cannot stand beside `colliders`", "shape");
    const given = shared.filter((key) => value[key] !== undefined);
    const defaults = Object.fromEntries(given.map((key) => [key, value[key]]));
    const collider: Put<ColliderOptions> = (_, own) =>
      colliders.colliderOptions(call, put.isObject(own) ? { ...defaults, ...own } : own);
    put.at(call, "colliders", put.list(collider), value.colliders);
  }
  settings(call, value);
};
