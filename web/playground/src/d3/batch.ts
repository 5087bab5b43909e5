// Many copies of one shape.

import type { Shape } from "carom/3d";
import { geometryFromShape } from "carom/three";
import * as three from "three";
import type { Look } from "../demo.js";

/** Instances of one geometry, which are listed anew in each frame. */
export class Instances {
  readonly #parent: three.Object3D;
  #mesh: three.InstancedMesh<
    three.BufferGeometry,
    three.MeshStandardMaterial | three.MeshBasicMaterial
  >;
  #count = 0;

  constructor(
    parent: three.Object3D,
    geometry: three.BufferGeometry,
    material: Instances["material"],
  ) {
    this.#parent = parent;
    this.#mesh = this.#withRoom(geometry, material, 1);
  }

  get material(): three.MeshStandardMaterial | three.MeshBasicMaterial {
    return this.#mesh.material;
  }

  place(matrix: three.Matrix4, color: three.Color): void {
    const old = this.#mesh;
    if (this.#count === old.instanceMatrix.count) {
      this.#mesh = this.#withRoom(old.geometry, old.material, 4 * this.#count);
      this.#mesh.instanceMatrix.set(old.instanceMatrix.array);
      this.#mesh.instanceColor!.set(old.instanceColor!.array);
      old.removeFromParent().dispose();
    }
    this.#mesh.setMatrixAt(this.#count, matrix);
    this.#mesh.setColorAt(this.#count++, color);
  }

  /** Ends the list, and gives its length. */
  finish(): number {
    [this.#mesh.count, this.#count] = [this.#count, 0];
    this.#mesh.instanceMatrix.needsUpdate = this.#mesh.instanceColor!.needsUpdate = true;
    return this.#mesh.count;
  }

  dispose(): void {
    for (const own of [this.#mesh, this.#mesh.geometry, this.material, this.material.map])
      own?.dispose();
    this.#mesh.removeFromParent();
  }

  #withRoom(geometry: three.BufferGeometry, material: Instances["material"], room: number) {
    const mesh = new three.InstancedMesh(geometry, material, room);
    mesh.setColorAt(0, new three.Color());
    mesh.frustumCulled = false;
    mesh.receiveShadow = !material.transparent;
    mesh.castShadow = !material.transparent && !material.map;
    this.#parent.add(mesh);
    return mesh;
  }
}

export class Batch extends Instances {
  readonly opacity: number;

  constructor(parent: three.Object3D, shape: Shape, { opacity = 1, palette }: Look, size: number) {
    const geometry = shape.isBounded ? geometryFromShape(shape, 5) : floor(shape, size);
    if (palette) geometry.setAttribute("color", paint(shape, palette));
    const material = new three.MeshStandardMaterial({
      roughness: shape.isBounded && !palette ? 0.55 : 1,
      opacity,
      transparent: opacity < 1,
      depthWrite: opacity === 1,
      // A mesh has two sides.
      side: three.DoubleSide,
      shadowSide: three.BackSide,
      vertexColors: Boolean(palette),
      map: shape.isBounded ? null : squares(),
    });
    super(parent, geometry, material);
    this.opacity = opacity;
  }
}

const SQUARES = 200;

/** A half-space, as far as the fog lets it be seen. */
function floor(shape: Shape, size: number): three.BufferGeometry {
  const side = SQUARES * 2 ** Math.round(Math.log2(size / 7));
  const normal = new three.Vector3().fromArray(shape.facets(1).normals);
  const turn = new three.Quaternion().setFromUnitVectors(new three.Vector3(0, 0, 1), normal);
  return new three.PlaneGeometry(side, side, 20, 20).applyQuaternion(turn);
}

function squares(): three.Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const context = canvas.getContext("2d")!;
  context.fillStyle = "#98a0ae";
  context.fillRect(0, 0, 128, 128);
  context.fillStyle = "#8c94a2";
  context.fillRect(0, 0, 64, 64);
  context.fillRect(64, 64, 64, 64);
  const texture = new three.CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = three.RepeatWrapping;
  texture.repeat.setScalar(SQUARES);
  texture.colorSpace = three.SRGBColorSpace;
  return texture;
}

/** The colour of each corner, by the palette index of its piece. */
function paint(shape: Shape, palette: string[]): three.BufferAttribute {
  const [{ pieces }, colors] = [shape.facets(5), palette.map((own) => new three.Color(own))];
  const painted = new Float32Array(9 * pieces.length);
  pieces.forEach((piece, triangle) => {
    const color = colors[(shape.paletteIndex(piece) ?? 0) % colors.length]!;
    for (let corner = 0; corner < 3; corner++) color.toArray(painted, 9 * triangle + 3 * corner);
  });
  return new three.BufferAttribute(painted, 3);
}
