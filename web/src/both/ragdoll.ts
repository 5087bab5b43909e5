import { Mismatch } from "../base/error.js";
import type { Call, Reply } from "../base/module.js";
import * as put from "../base/put.js";
import type { Body } from "./body.js";
import { type ColliderOptions, colliderOptions } from "./common-collider.js";
import * as dim from "./dim.js";
import type { Rotation, RotationLike, VectorLike } from "./dim.js";
import { Held, rigOf } from "./held.js";
import type { Joint } from "./joint.js";
import type { Placement } from "./values.js";
import type { World } from "./world.js";

interface Capsule {
  name: string;
  /** Where it turns, and where it ends, in the ragdoll's axes at rest. */
  joint: VectorLike;
  tip: VectorLike;
  radius: number;
}

interface BoneSettings {
  /** The name of an earlier bone. The first bone has none. */
  parent?: string;
  /** It turns about one axis, between these angles. */
  hinge?: readonly [low: number, high: number];
  /** It turns any way, within these half angles. */
  ball?: { swing: number; twist: number };
  /** Turns the middle of that swing away from how the bone lies. */
  lean?: number;
  /** In 3D, what it bends and leans about. The default is +z. */
  axis?: VectorLike;
  /** In place of its capsule. */
  collider?: ColliderOptions;
}

export interface Bone extends Capsule, BoneSettings {}

interface RagdollSettings extends Placement {
  velocity?: VectorLike;
  /** Of the whole. By default its density is 1. */
  mass?: number;
  /** How stiff its joints are, as a share of what would hold a limb out. The default is 0.03. */
  jointFriction?: number;
  selfCollision?: boolean;
}

export interface RagdollOptions extends RagdollSettings {
  /** That of a humanoid, which stands on its origin and faces +x. The default is 1.8. */
  height?: number;
  /** Another figure, in place of the humanoid. */
  bones?: Iterable<Bone>;
  layers?: put.Layers;
  mask?: put.Layers;
}

const { number } = put;
const { vector } = dim;

const bones = put.list<Bone>(
  put.options<BoneSettings, Capsule>(
    {
      parent: put.text,
      hinge: put.range,
      ball: put.record({ swing: number, twist: number }),
      lean: number,
      axis: vector,
      collider: colliderOptions,
    },
    { name: put.text, joint: vector, tip: vector, radius: number },
  ),
);

const rest = put.options<RagdollSettings, Omit<RagdollOptions, keyof RagdollSettings>>(
  {
    position: vector,
    rotation: dim.rotation,
    velocity: vector,
    mass: number,
    jointFriction: number,
    selfCollision: put.boolean,
  },
  {
    height: put.kept,
    bones: put.kept,
    layers: put.withDefault(put.layers, 1),
    mask: put.withDefault(put.layers, -1),
  },
);

/** @internal */
export const ragdollOptions: put.Put<RagdollOptions> = (call, value) => {
  if (value?.bones === undefined) put.at(call.push(0), "height", number, value?.height ?? 1.8);
  else if (value.height === undefined) put.at(call.push(1), "bones", bones, value.bones);
  else throw new Mismatch("cannot stand beside `bones`", "height");
  rest(call, value);
};

/**
 * The bodies and joints of a figure, from `world.addRagdoll`. A humanoid's bones are `hips`, `chest`,
 * `head`, and `left_` and `right_` `upper_arm`, `lower_arm`, `upper_leg` and `lower_leg`.
 */
export class Ragdoll extends Held {
  /** In the order of its bones. Each has the name of its bone, and its origin at its joint. */
  readonly bodies: readonly Body[];
  /** The joint of each bone to its parent. The first has none. */
  readonly joints: readonly (Joint | null)[];
  readonly #names: readonly string[];
  readonly #world: World;

  /** @internal */
  constructor(world: World, reply: Reply, take: "add" | "read") {
    const { bodies, joints } = world.members;
    const limbs = reply.list(() => {
      return [reply.text(), bodies[take](reply), reply.maybe(() => joints[take](reply))] as const;
    });
    super("Ragdoll", reply.number());
    this.#world = world;
    this.#names = limbs.map(([name]) => name);
    this.bodies = limbs.map(([, body]) => body);
    this.joints = limbs.map(([, , joint]) => joint);
    for (const [name, ...members] of limbs) for (const own of members) if (own) own.name ??= name;
  }

  /** The ragdoll of `toBytes`, in a clone of its world or one that was made from a snapshot. */
  static fromBytes(world: World, bytes: ArrayBufferView | ArrayBuffer): Ragdoll {
    return new Ragdoll(world, rigOf("Ragdoll", world, bytes), "read");
  }

  /** Its ids and settings, to keep beside a snapshot of its world. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#start("toBytes").send().blob();
  }

  /** The place of a bone in `bodies`, `joints` and a pose. It throws if there is no such bone. */
  index(name: string): number {
    this.#start("index").put("name", put.choice(this.#names), name);
    return this.#names.indexOf(name);
  }

  body(name: string): Body {
    return this.bodies[this.index(name)]!;
  }

  /** The rotation of each bone in its parent's axes, which is none at rest. */
  pose(): Rotation[] {
    return this.#start("pose").send().list(dim.readRotation);
  }

  /** Drives it toward a pose, until the next call. At 1 it can bear its weight; at 0 it is limp. */
  drive(pose: Iterable<RotationLike>, strength = 1): void {
    const call = this.#start("drive").put("pose", put.list(dim.rotation), pose);
    call.put("strength", number, strength).send();
  }

  /** Removes what is left of it. */
  remove(): void {
    this.#start("remove").send();
  }

  #start(verb: string): Call {
    return this.#world.join(this.about(verb)).word(verb);
  }
}
