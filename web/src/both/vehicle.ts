import type { Call, Reply } from "../base/module.js";
import * as put from "../base/put.js";
import type { Body } from "./body.js";
import { body } from "./body-options.js";
import { vector, type VectorLike } from "./dim.js";
import { Held, rigOf } from "./held.js";
import type { Joint } from "./joint.js";
import type { World } from "./world.js";

export interface Wheel {
  /** In the axes of the chassis, where the vehicle stands at rest. */
  hub: VectorLike;
  radius: number;
  driven?: boolean;
  steered?: boolean;
  /** In 3D. With none it is a ball, which is the quickest. */
  width?: number;
  mass?: number;
  grip?: number;
}

export interface VehicleOptions {
  chassis: Body;
  /** In 3D, wheels in one line make a bike, which balances itself. */
  wheels: Iterable<Wheel>;
  /** Of the chassis. The defaults are +x and +y. */
  axes?: { forward: VectorLike; up: VectorLike };
  /** The defaults are 1.8 Hz and 0.6. */
  suspension?: { frequency: number; dampingRatio: number };
  /** How far a wheel moves each way. The default is half its radius. */
  travel?: number;
  /** The defaults are 5 m/s² and 50 m/s. */
  engine?: { acceleration: number; topSpeed: number };
  /** A deceleration. The default is 10 m/s². */
  brakes?: number;
  /** The angle at full lock. The default is 0.6. */
  steering?: number;
  /** The friction of its tyres. The default is 1.5. */
  grip?: number;
}

/** What a driver does. Each is cut back to its range, and is 0 if it is left out. */
export interface Controls {
  /** From -1, for reverse, to 1. */
  throttle?: number;
  /** From 0 to 1. */
  brake?: number;
  /** From -1, for right, to 1. */
  steer?: number;
}

const { boolean, number } = put;

const wheel = put.options<Omit<Wheel, "hub" | "radius">, Pick<Wheel, "hub" | "radius">>(
  { driven: boolean, steered: boolean, width: number, mass: number, grip: number },
  { hub: vector, radius: number },
);

type Needed = "chassis" | "wheels";

/** @internal */
export const vehicleOptions = put.options<
  Omit<VehicleOptions, Needed>,
  Pick<VehicleOptions, Needed>
>(
  {
    axes: put.record({ forward: vector, up: vector }),
    suspension: put.record({ frequency: number, dampingRatio: number }),
    travel: number,
    engine: put.record({ acceleration: number, topSpeed: number }),
    brakes: number,
    steering: number,
    grip: number,
  },
  { chassis: body, wheels: put.list(wheel) },
);

const pedal = put.withDefault(number, 0);
const controls = put.record<Controls>({ throttle: pedal, brake: pedal, steer: pedal });

/** A chassis on real wheels, from `world.addVehicle`. It starts with its brakes on. */
export class Vehicle extends Held {
  readonly chassis: Body;
  /** The body of each wheel, and its joint. */
  readonly wheels: readonly Body[];
  readonly joints: readonly Joint[];
  /** The joint that keeps a bike up. Remove it, and the bike falls over. */
  readonly balance: Joint | null;

  /** @internal */
  constructor(world: World, reply: Reply, take: "add" | "read") {
    const { bodies, joints } = world.members;
    const hubs = reply.list(() => [bodies[take](reply), joints[take](reply)] as const);
    const [balance, chassis] = [reply.maybe(() => joints[take](reply)), bodies.read(reply)];
    super("Vehicle", reply.number());
    this.chassis = chassis;
    this.wheels = hubs.map(([own]) => own);
    this.joints = hubs.map(([, joint]) => joint);
    this.balance = balance;
  }

  /** The vehicle of `toBytes`, in a clone of its world or one that was made from a snapshot. */
  static fromBytes(world: World, bytes: ArrayBufferView | ArrayBuffer): Vehicle {
    return new Vehicle(world, rigOf("Vehicle", world, bytes), "read");
  }

  /** Its ids and settings, to keep beside a snapshot of its world. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#start("toBytes").send().blob();
  }

  /** How fast it goes forward. */
  get speed(): number {
    return this.#start("speed").send().number();
  }

  /** Sets its controls, until the next call. */
  drive(options: Controls): void {
    this.#start("drive").put("", controls, options).send();
  }

  /** Removes its wheels, and leaves its chassis. */
  remove(): void {
    this.#start("remove").send();
  }

  #start(verb: string): Call {
    return this.chassis.world.join(this.about(verb)).word(verb);
  }
}
