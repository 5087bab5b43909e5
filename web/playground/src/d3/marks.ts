// What is drawn over the bodies of a 3D world.

import type { World } from "carom/3d";
import * as three from "three";
import { heat, heatMap } from "../looks.js";
import { COLORS, HAND, type Overlays } from "../stage.js";
import { Instances } from "./batch.js";

type Drawn =
  | three.LineSegments<three.BufferGeometry, three.Material>
  | three.Points<three.BufferGeometry, three.Material>;

const ON_TOP = { depthTest: false, transparent: true, fog: false };
const lines = (color: string, more = {}): Drawn =>
  new three.LineSegments(undefined, new three.LineBasicMaterial({ color, ...ON_TOP, ...more }));
const dots = (color: string, size: number): Drawn =>
  new three.Points(
    new three.BufferGeometry(),
    new three.PointsMaterial({ color, size, sizeAttenuation: false, ...ON_TOP }),
  );

function fill(drawn: Drawn, positions: ArrayLike<number>): void {
  if (!drawn.visible && positions.length === 0) return;
  drawn.geometry.dispose();
  drawn.geometry = new three.BufferGeometry();
  drawn.geometry.setAttribute(
    "position",
    new three.BufferAttribute(Float32Array.from(positions), 3),
  );
  drawn.visible = positions.length > 0;
  drawn.frustumCulled = false;
}

/** The lines that have no length. */
function dotsOf(ends: Float32Array): Float32Array {
  const isDot = (start: number) =>
    [0, 1, 2].every((axis) => ends[start + axis] === ends[start + 3 + axis]);
  return ends.filter((_, at) => isDot(at - (at % 6)));
}

export class Marks extends three.Group {
  readonly #drawn = {
    contacts: dots(COLORS.contact, 3),
    normals: lines(COLORS.normal, { opacity: 0.7 }),
    joints: lines(COLORS.joint),
    anchors: dots(COLORS.joint, 5),
    paths: lines(COLORS.path, { depthTest: true, depthWrite: false, vertexColors: true }),
    hand: lines(COLORS.contact),
  };
  readonly #cells = new Instances(
    this,
    new three.BoxGeometry(0.94, 0.94, 0.94).translate(0.5, 0.5, 0.5),
    new three.MeshBasicMaterial({ transparent: true, opacity: 0.2, depthWrite: false }),
  );

  constructor() {
    super();
    this.add(...Object.values(this.#drawn));
  }

  /** The heat map is of what lies within `reach` of the `focus`. */
  update(
    world: World,
    { shown, paths }: Overlays,
    focus: three.Vector3,
    reach: number,
    cellSize: number,
  ): void {
    const { contacts, normals, joints, anchors, hand } = this.#drawn;
    const jointLines = shown.has("joints") ? world.lines(["joint"]) : new Float32Array();
    fill(contacts, shown.has("contacts") ? world.lines(["contact"]) : []);
    fill(normals, shown.has("contacts") ? world.lines(["normal"]) : []);
    fill(joints, jointLines);
    fill(anchors, dotsOf(jointLines));
    fill(hand, world.findJoint(HAND)?.anchors.flatMap(({ x, y, z }) => [x, y, z]) ?? []);
    this.#fillPaths(paths);
    if (shown.has("heat")) this.#fillCells(world, focus, reach, cellSize);
    this.#cells.finish();
  }

  override dispose(): void {
    for (const { geometry, material } of Object.values(this.#drawn))
      [geometry, material].forEach((own) => own.dispose());
    this.#cells.dispose();
  }

  /** Older steps fade. */
  #fillPaths(paths: Overlays["paths"]): void {
    const ends = paths.flat();
    const colors = new Float32Array((4 * ends.length) / 3).fill(1);
    let alpha = 3;
    paths.forEach(({ length }, step) => {
      for (let left = length; left > 0; left -= 3, alpha += 4)
        colors[alpha] = (0.7 * (step + 1)) / paths.length;
    });
    fill(this.#drawn.paths, ends);
    if (ends.length > 0)
      this.#drawn.paths.geometry.setAttribute("color", new three.BufferAttribute(colors, 4));
  }

  #fillCells(world: World, focus: three.Vector3, reach: number, wanted: number): void {
    const [min, max] = [-reach, reach].map((own) => focus.clone().addScalar(own).toArray());
    const { cells, cellSize } = heatMap(world, { min: min!, max: max! }, wanted);
    // The ground alone would fill half the view.
    const shared = cells.filter(({ colliders }) => colliders > 1);
    const most = shared.reduce((own, { colliders }) => Math.max(own, colliders), 0);
    const [matrix, color] = [
      new three.Matrix4().makeScale(cellSize, cellSize, cellSize),
      new three.Color(),
    ];
    for (const { cell, colliders } of shared) {
      matrix.setPosition(new three.Vector3(...cell).multiplyScalar(cellSize));
      this.#cells.place(matrix, color.setHSL(heat(colliders, most).hue / 360, 0.9, 0.5));
    }
  }
}
