import { type BodyOptions, Shape, World } from "carom/2d";
import { type Demo2d, times, tint } from "../../demo.js";

const LEVEL = String.raw`
#                                            #
#                                            #
#               ----    ###-###              #
#                                            #
#          ---                      ---      #
#                                            #
#      /###\                                 #
#     /#####\   /###       ######      #######
####################       ###################
####################       ###################
##############################################`;

export default function platformer(): Demo2d {
  const world = new World({ gravity: [0, -28] });
  world.add({
    kind: "static",
    shape: Shape.tiles(LEVEL.trim().split("\n")),
  });
  const block = (half: number[], position: number[], more: BodyOptions) =>
    world.add({
      kind: "static",
      shape: Shape.cuboid(half),
      position,
      ...more,
    });

  block([3.5, 1.3], [23.5, 2.3], { water: { density: 1.6 } });
  block([3, 0.05], [42, 4.05], {
    surfaceVelocity: [-3, 0],
    userData: tint(0),
  });
  const ladder = block([0.35, 2.5], [27.5, 6.5], { sensor: true });
  const lift = block([1.2, 0.15], [35, 3.2], { kind: "kinematic" });
  for (const y of times(3))
    block([0.35, 0.35], [18.5, 4.4 + 0.7 * y], { kind: "dynamic" });
  const coin = {
    kind: "static",
    shape: Shape.ball(0.2),
    sensor: true,
    name: "coin",
  } as const;
  for (const x of times(13)) {
    const userData = { ...tint(1), opacity: 1 };
    world.add({
      ...coin,
      position: [6 + 3 * x, 6.5 + 3.5 * (x % 2)],
      userData,
    });
  }

  const hero = world.add({
    kind: "character",
    shape: Shape.cuboid([0.22, 0.42]).rounded(0.1),
    position: [4, 3.6],
    gait: {
      acceleration: 60,
      airAcceleration: 35,
      coyoteTime: 0.1,
      buoyancy: 1.3,
    },
  });

  const coins = () =>
    world.bodies.filter(({ name }) => name === "coin").length;
  return {
    world,
    view: { min: [-4, -1], max: [14, 11] },
    follow: hero,
    step({ x, y, pressed, held, idle }) {
      hero.walk([
        7 * (idle ? 0.7 * Math.sign(Math.sin(world.time / 3)) : x),
        4 * y,
      ]);
      const here = world.containing(hero.position, { sensors: true });
      if (!here.some(({ body }) => body === ladder)) hero.letGo();
      else if (y || hero.isClimbing) hero.climb([3 * x, 4 * y]);
      if (y < 0 && hero.isGrounded) hero.dropThrough();
      if (idle ? world.time % 1.3 < 0.02 : pressed) hero.tryJump(13);
      else if (!held && !idle) hero.cutJump(0.8);

      lift.steerTo([35, 5.7 - 2.5 * Math.cos(world.time)]);
      for (const event of world.events) {
        if (event.type !== "enter" || ![event.a, event.b].includes(hero))
          continue;
        [event.a, event.b]
          .find((it) => it.name === "coin" && it.exists)
          ?.remove();
      }
    },
    status: () => `${coins()} coins left`,
  };
}
