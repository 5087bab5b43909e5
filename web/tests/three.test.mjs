import assert from "node:assert/strict";
import { test } from "node:test";
import { Shape, World } from "carom/3d";
import {
  cameraFromThree,
  cameraToThree,
  geometryFromShape,
  shapeFromMesh,
  Sync,
} from "carom/three";
import * as three from "three";
import { near, run } from "./common.mjs";

const box = () => new three.Mesh(new three.BoxGeometry(1, 1, 1));

test("a shape has the scale of its mesh and the meshes under that, but not its pose", () => {
  const [parent, child] = [box(), box()];
  parent.add(child).position.set(9, 9, 9);
  parent.scale.set(2, 3, 1);
  parent.rotation.y = 1;
  child.position.x = 2;
  const { min, max } = shapeFromMesh(parent).bounds();
  near([min.x, max.x, max.y, max.z], [-1, 5, 1.5, 0.5]);
  near(shapeFromMesh(geometryFromShape(Shape.cuboid(1))).massProperties().mass, 8, 1e-3);
  assert.throws(() => shapeFromMesh(new three.Group()), { argument: "source" });
});

test("an object follows its body, under a parent that is turned, scaled and moving", () => {
  const world = new World({ gravity: [0, -10, 0] });
  const [sync, parent, child] = [new Sync(world), box(), box()];
  new three.Scene().add(parent.add(child));
  parent.scale.setScalar(2);
  child.position.x = 3;
  const body = sync.add(child, { velocity: [1, 0, 0] });
  sync.add(parent, { shape: Shape.ball(1), angularVelocity: [0, 2, 0], gravityScale: 0 });
  run(world, 60);
  sync.update();
  near(child.getWorldPosition(new three.Vector3()).toArray(), [7, -5, 0], 1e-3);
  near(child.getWorldQuaternion(new three.Quaternion()).toArray(), [0, 0, 0, 1]);
  near(body.mass, 8, 0.01);
  body.remove();
  sync.update();
  assert.equal(sync.bodyOf(child), undefined);
});

test("a camera projects as that of three.js does, there and back", () => {
  const theirs = new three.PerspectiveCamera(50, 2, 0.5, 99);
  theirs.position.set(3, 4, 5);
  theirs.lookAt(0, 1, 0);
  const [ours, back] = [cameraFromThree(theirs, [200, 100]), new three.PerspectiveCamera()];
  cameraToThree(ours, back);
  for (const camera of [theirs, back]) {
    camera.updateMatrixWorld();
    const { x, y } = new three.Vector3(1, 0, 0).project(camera);
    near(ours.worldToScreen([1, 0, 0]), [100 + 100 * x, 50 - 50 * y], 0.01);
  }
});
