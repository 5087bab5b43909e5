import type { Reply } from "../base/module.js";
import { Body } from "./body.js";
import { Collider } from "./collider.js";
import { Joint } from "./joint.js";
import { Registry, type Roll } from "./registry.js";
import type { World } from "./world.js";

/** A piece of a collider of a body. */
export interface Part {
  body: Body;
  collider: Collider;
  /** The triangle, segment, tile, cell or part. */
  piece: number;
}

/** @internal */
export interface Rolls {
  world: World;
  bodies: Roll<Body>;
  colliders: Roll<Collider>;
  joints: Roll<Joint>;
}

/** The objects for all that is in one world. @internal */
export class Members {
  readonly #world: World;
  readonly bodies: Registry<Body>;
  readonly colliders: Registry<Collider>;
  readonly joints: Registry<Joint>;

  constructor(world: World, heritage?: Rolls) {
    this.#world = world;
    this.bodies = new Registry((...id) => new Body("Body", world, ...id));
    this.colliders = new Registry((...id) => new Collider("Collider", world, ...id));
    this.joints = new Registry((...id) => new Joint("Joint", world, ...id));
    this.bodies.heritage = heritage?.bodies ?? [];
    this.colliders.heritage = heritage?.colliders ?? [];
    this.joints.heritage = heritage?.joints ?? [];
  }

  readPart(reply: Reply): Part {
    const [body, collider] = [this.bodies.read(reply), this.colliders.read(reply)];
    return { body, collider, piece: reply.number() };
  }

  /** A hit, with the body and the collider that it is on. */
  found<T>(read: (reply: Reply) => T): (reply: Reply) => T & Omit<Part, "piece"> {
    return (reply) => ({
      body: this.bodies.read(reply),
      collider: this.colliders.read(reply),
      ...read(reply),
    });
  }

  stepped(endsFrame: boolean): void {
    for (const registry of [this.bodies, this.colliders, this.joints]) {
      registry.stepped();
      if (endsFrame) registry.endFrame();
    }
  }

  rolls(): Rolls {
    const { bodies, colliders, joints } = this;
    return {
      world: this.#world,
      bodies: bodies.roll(),
      colliders: colliders.roll(),
      joints: joints.roll(),
    };
  }

  restore(rolls: Rolls | undefined): void {
    const own = rolls?.world === this.#world ? rolls : undefined;
    this.bodies.restore(own?.bodies);
    this.colliders.restore(own?.colliders);
    this.joints.restore(own?.joints);
  }
}
