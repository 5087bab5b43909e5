import { Mismatch } from "../base/error.js";
import * as put from "../base/put.js";
import type { Body } from "./body.js";
import { body } from "./body-options.js";
import { Member } from "./member.js";
import { type BodyKind, kind } from "./values.js";
import type { World } from "./world.js";

/** What a query looks at. By default that is every collider but sensors, at any distance. */
export interface Filter {
  /** Only colliders that are on one of these layers. */
  mask?: put.Layers;
  /** Sensors too. */
  sensors?: boolean;
  /** Not bodies of these kinds. */
  without?: BodyKind | Iterable<BodyKind>;
  /** Not these bodies. */
  ignore?: Body | Iterable<Body>;
  /** Only the bodies that pass this test. It may read the world, but not change it. */
  only?: (body: Body) => boolean;
  maxDistance?: number;
  /** The seconds that a sweep lasts. */
  maxTime?: number;
}

const [kinds, bodies] = [put.list(kind), put.list(body)];

export const filterFields: put.Fields<Filter> = {
  mask: put.layers,
  sensors: put.boolean,
  without: (call, value) => kinds(call, typeof value === "string" ? [value] : value),
  ignore: (call, value) => bodies(call, value instanceof Member ? [value] : value),
  only(call, test) {
    if (typeof test !== "function") throw Mismatch.of("a function", test);
    const { members } = call.world as World;
    call.callback((index, low, high) => Boolean(test(members.bodies.find(index, low, high))));
  },
  maxDistance: put.number,
  maxTime: put.number,
};

export const filter = put.options<Filter>(filterFields);
