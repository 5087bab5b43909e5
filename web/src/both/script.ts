// Plays the `actions` of a scene file through the public calls, whose names they have.

import { camelCase } from "../base/error.js";
import { isObject } from "../base/put.js";
import type { Body } from "./body.js";
import type { Joint } from "./joint.js";
import type { World } from "./world.js";

/** The index of a body or a joint, and an action as the file writes it. */
export type Cue = [index: number, action: { step: number }];

// oxlint-disable-next-line no-explicit-any -- The reader has checked each value against the format.
type Written = any;

/** The file's value in JavaScript's spelling. */
function respelt(value: Written): Written {
  if (typeof value === "string") return value === "none" ? null : camelCase(value);
  if (Array.isArray(value)) return value.map(respelt);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, own]) => [camelCase(key), respelt(own)]),
  );
}

/** A file's points are absolute. */
function local(world: World, point: number[]): number[] {
  const origin = Object.values(world.origin);
  return point.map((own, axis) => own - origin[axis]!);
}

/** In the order that the calls of one action are made. */
const BODY_CALLS: Record<string, (body: Body, value: Written) => void> = {
  setKind: (body, kind) => (body.kind = kind),
  setDetail: (body, detail) => body.setDetail(detail),
  resetMass: (body) => body.resetMass(),
  setMass: (body, mass) => (body.mass = mass),
  setCenterOfMass: (body, center) => body.setCenterOfMass(center),
  setInertia: (body, inertia) => body.setInertia(Array.isArray(inertia) ? inertia.flat() : inertia),
  setLockRotation: (body, locked) => (body.lockRotation = locked),
  setLockedAxes: (body, axes) => (body.lockAxes = axes),
  setGravity: (body, gravity) => body.setGravity(gravity),
  resetGravity: (body) => body.setGravity(null),
  setGait: (body, gait) => body.setGait(gait),
  setGravityScale: (body, scale) => (body.gravityScale = scale),
  setDamping: (body, rate) => (body.damping = rate),
  setAngularDamping: (body, rate) => (body.angularDamping = rate),
  setUnstoppable: (body, unstoppable) => (body.unstoppable = unstoppable),
  setEnabled: (body, enabled) => (body.enabled = enabled),
  setZOrder: (body, order) => (body.zOrder = order),
  setUserData: (body, data) => (body.userData = data),
  setPose: (body, to) => body.setPose(local(body.world, to.position), to.rotation),
  setPosition: (body, position) => (body.position = local(body.world, position)),
  setVelocity: (body, velocity) => (body.velocity = velocity),
  setAngularVelocity: (body, spin) => (body.angularVelocity = spin),
  steerTo: (body, to) => body.steerTo(local(body.world, to.position), to.rotation),
  addForce: (body, force) => body.addForce(force),
  addForceAt: (body, it) => body.addForce(it.force, local(body.world, it.point)),
  addTorque: (body, torque) => body.addTorque(torque),
  applyImpulse: (body, impulse) => body.applyImpulse(impulse),
  applyImpulseAt: (body, it) => body.applyImpulse(it.impulse, local(body.world, it.point)),
  applyAngularImpulse: (body, impulse) => body.applyAngularImpulse(impulse),
  walk: (body, velocity) => body.walk(velocity),
  jump: (body, speed) => body.jump(speed),
  tryJump: (body, speed) => body.tryJump(speed),
  cutJump: (body, share) => body.cutJump(share),
  wallJump: (body, it) => body.wallJump(it.speed, it.away),
  climb: (body, velocity) => body.climb(velocity),
  letGo: (body) => body.letGo(),
  dropThrough: (body) => body.dropThrough(),
  wake: (body) => body.wake(),
  explode: (body, it) => body.world.explode({ center: body.centerOfMass, ...it }, { ignore: body }),
  remove: (body) => body.remove(),
};

function edit(joint: Joint, { userData, ...options }: Written): void {
  for (const key of ["anchor", "anchorA", "anchorB", "target"].filter((own) => own in options)) {
    options[key] = local(joint.world, options[key]);
  }
  options.wheels &&= options.wheels.map((wheel: number[]) => local(joint.world, wheel));
  joint.set(options);
  joint.userData = userData ?? joint.userData;
}

const JOINT_CALLS: Record<string, (joint: Joint, value: Written) => void> = {
  edit,
  setLimits: (joint, limits) => edit(joint, { limits }),
  setMotor: (joint, motor) => edit(joint, { motor }),
  setSpring: (joint, spring) => edit(joint, { spring }),
  setTarget: (joint, target) => edit(joint, { target }),
  remove: (joint) => joint.remove(),
};

/**
 * What makes the calls that are due before a world's next step. It goes by the world's time alone,
 * so it serves a clone too, and plays again after a `restore`.
 */
export function script(original: World, bodyCues: Cue[], jointCues: Cue[]): World["script"] {
  const due = new Map<number, ((world: World) => void)[]>();
  const plan = <T extends Body | Joint>(
    cues: Cue[],
    members: T[],
    twin: (world: World, member: T) => T,
    calls: Record<string, (member: T, value: Written) => void>,
  ) => {
    const byIndex = new Map(members.map((member) => [member.index, member]));
    for (const [index, action] of cues) {
      const [step, member] = [Math.max(action.step, 1), byIndex.get(index)!];
      if (!due.has(step)) due.set(step, []);
      due.get(step)!.push((world) => {
        const [own, values] = [twin(world, member), respelt(action)];
        for (const [key, call] of own.exists ? Object.entries(calls) : []) {
          if (key in values) call(own, values[key]);
        }
      });
    }
  };
  plan(bodyCues, original.bodies, (world, own) => world.members.bodies.find(...own.id), BODY_CALLS);
  plan(
    jointCues,
    original.joints,
    (world, own) => world.members.joints.find(...own.id),
    JOINT_CALLS,
  );
  if (due.size === 0) return undefined;
  return (world) =>
    due.get(Math.round(world.time / world.timestep) + 1)?.forEach((make) => make(world));
}
