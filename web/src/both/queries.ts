import type { Call, Reply } from "../base/module.js";
import * as put from "../base/put.js";
import { type Body, type Footing, readFooting } from "./body.js";
import type { Camera } from "./camera.js";
import type { Collider } from "./collider.js";
import { camera as putCamera } from "./common-camera.js";
import { type Motion, moving, type Placed } from "./common-shape.js";
import { type Cell, readVector, type Vector, vector, type VectorLike } from "./dim.js";
import { type Filter, filterFields, filter as putFilter } from "./filter.js";
import * as hits from "./hits.js";
import type { Members, Part } from "./members.js";
import * as values from "./values.js";

/** A hit, with the body and the collider that it is on. */
export type Found<T> = T & { body: Body; collider: Collider };

export interface PickOptions extends Filter {
  /** Also takes what is drawn within this many pixels, so that thin things can be hit. */
  slack?: number;
}

/** Where the cursor meets a body, as that is drawn. */
export interface Picked extends hits.Hit {
  /** Where that point of the body is after the last step. Push or drag it here. */
  steppedPoint: Vector;
}

const MARKS = ["shape", "bounds", "sweep", "contact", "normal", "joint"] as const;

/** What debug lines show. A `sweep` is the straight way that a body came in the last step. */
export type Mark = (typeof MARKS)[number];

export interface HeatMapOptions {
  /** The default is the size that the broad phase uses. */
  cellSize?: number;
  /** The default is the box around every collider but half-spaces. */
  within?: values.Bounds<VectorLike>;
}

export interface HeatMap {
  cellSize: number;
  /** Each cell that holds something, with its colliders and the pairs of them that may meet. */
  cells: { cell: Cell; colliders: number; pairs: number }[];
}

const pickOptions = put.options<Filter, Pick<PickOptions, "slack">>(filterFields, {
  slack: put.withDefault(put.number, 0),
});
const heatMapOptions = put.record<HeatMapOptions>({
  cellSize: put.maybe(put.number),
  within: put.maybe(values.bounds),
});

function readPicked(reply: Reply): Picked {
  return { ...hits.readHit(reply), steppedPoint: readVector(reply) };
}

/** What a world can be asked. The answers are always current, also straight after an edit. */
export abstract class Queries {
  /** @internal */
  abstract readonly members: Members;

  /** Starts a call on this world, or on one of its members. @internal */
  abstract start(subject: string, name: string): Call;

  /** The first collider along a ray. */
  castRay(ray: values.Ray, filter: Filter = {}): Found<hits.Hit> | null {
    const call = this.#query("castRay").put("ray", values.ray, ray);
    return send(call, filter).maybe(this.members.found(hits.readHit));
  }

  /** Every collider along a ray, nearest first. */
  castRayAll(ray: values.Ray, filter: Filter = {}): Found<hits.Hit>[] {
    const call = this.#query("castRayAll").put("ray", values.ray, ray);
    return send(call, filter).list(this.members.found(hits.readHit));
  }

  /** The first collider that a moving and turning shape meets. */
  sweep(placed: Placed & Motion, filter: Filter = {}): Found<hits.SweepHit> | null {
    return send(this.#about("sweep", placed), filter).maybe(this.members.found(hits.readSweepHit));
  }

  /** All that it meets, earliest first. */
  sweepAll(placed: Placed & Motion, filter: Filter = {}): Found<hits.SweepHit>[] {
    return send(this.#about("sweepAll", placed), filter).list(
      this.members.found(hits.readSweepHit),
    );
  }

  /** What touches a shape. */
  overlapping(placed: Placed, filter: Filter = {}): Found<hits.Separation>[] {
    const reply = send(this.#about("overlapping", placed), filter);
    return reply.list(this.members.found(hits.readSeparation));
  }

  /** What is nearest to a shape. */
  nearest(placed: Placed, filter: Filter = {}): Found<hits.Separation> | null {
    const reply = send(this.#about("nearest", placed), filter);
    return reply.maybe(this.members.found(hits.readSeparation));
  }

  /** What holds a point. */
  containing(point: VectorLike, filter: Filter = {}): Found<hits.Hit>[] {
    const call = this.#query("containing").put("point", vector, point);
    return send(call, filter).list(this.members.found(hits.readHit));
  }

  /** What is nearest to a point. */
  projectPoint(point: VectorLike, filter: Filter = {}): Found<hits.Hit> | null {
    const call = this.#query("projectPoint").put("point", vector, point);
    return send(call, filter).maybe(this.members.found(hits.readHit));
  }

  /** Every pair that touches now, of any kinds, with no step. */
  touchingPairs(filter: Filter = {}): (hits.Separation & { a: Part; b: Part })[] {
    return send(this.#query("touchingPairs"), filter).list((reply) => ({
      a: this.members.readPart(reply),
      b: this.members.readPart(reply),
      ...hits.readSeparation(reply),
    }));
  }

  /** A character's motion with no body and no step, for a game with its own movement code. */
  moveAndSlide(
    placed: Placed,
    displacement: VectorLike,
    gait: values.Gait = {},
    filter: Filter = {},
  ): { position: Vector; footing: Footing } {
    const call = this.#about("moveAndSlide", placed).put("displacement", vector, displacement);
    const reply = send(call.put("gait", values.gait, gait), filter);
    return { position: readVector(reply), footing: readFooting(reply, this.members) };
  }

  /** What is under a pixel: in 3D the nearest surface, in 2D the body on top. Sensors count. */
  pick(camera: Camera, pixel: put.PairLike, options: PickOptions = {}): Found<Picked> | null {
    return this.#pick("pick", camera, pixel, null, options).maybe(this.members.found(readPicked));
  }

  /** One hit for each body under a pixel, in that order. */
  pickAll(camera: Camera, pixel: put.PairLike, options: PickOptions = {}): Found<Picked>[] {
    return this.#pick("pickAll", camera, pixel, null, options).list(this.members.found(readPicked));
  }

  /** The bodies that show in the rectangle between two pixels, hidden or not. */
  select(camera: Camera, from: put.PairLike, to: put.PairLike, options: PickOptions = {}): Body[] {
    return this.#pick("select", camera, from, to ?? [], options).list(this.members.bodies.read);
  }

  /** The bodies in view, in drawing order. */
  visible(camera: Camera): Body[] {
    const reply = this.#query("visible").put("camera", putCamera, camera).send();
    return reply.list(this.members.bodies.read);
  }

  /** Debug lines, as the coordinates of one end and then the other. Equal ends stand for a dot. */
  lines(marks: Iterable<Mark> = ["shape"]): Float32Array {
    const call = this.start("World", "lines").word("draw").word("lines");
    return call
      .put("marks", put.list(put.choice(MARKS)), marks)
      .send()
      .floats()
      .slice();
  }

  /** How crowded each cell of a grid is. The cell `c` spans from `c` to `c + 1` times the size. */
  heatMap(options: HeatMapOptions = {}): HeatMap {
    const call = this.start("World", "heatMap").word("draw").word("heatMap");
    const reply = call.put("", heatMapOptions, options).send();
    const read = () => ({
      cell: values.readCell(reply),
      colliders: reply.number(),
      pairs: reply.number(),
    });
    return { cellSize: reply.number(), cells: reply.list(read) };
  }

  #query(verb: string): Call {
    return this.start("World", verb).word("query").word(verb);
  }

  #about(verb: string, placed: Placed & Motion): Call {
    return this.#query(verb).put("placed", moving, placed);
  }

  #pick(
    verb: string,
    camera: Camera,
    pixel: put.PairLike,
    to: put.PairLike | null,
    options: PickOptions,
  ): Reply {
    const call = this.#query(verb).put("camera", putCamera, camera);
    call.put(to ? "from" : "pixel", put.pair, pixel).put("to", put.maybe(put.pair), to);
    return call
      .put("", pickOptions, put.isObject(options) ? { sensors: true, ...options } : options)
      .send();
  }
}

function send(call: Call, filter: Filter): Reply {
  return call.put("filter", putFilter, filter).send();
}
