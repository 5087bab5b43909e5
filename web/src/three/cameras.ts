import { Camera, CaromError, type Viewport } from "carom/3d";
import {
  MathUtils,
  type OrthographicCamera,
  type PerspectiveCamera,
  Quaternion,
  Vector3,
} from "three";

type ThreeCamera = PerspectiveCamera | OrthographicCamera;

const isPerspective = (camera: ThreeCamera): camera is PerspectiveCamera =>
  "isPerspectiveCamera" in camera;

/** A camera for `world.pick` that sees what one of three.js does, in a viewport of its aspect. */
export function cameraFromThree(camera: ThreeCamera, viewport: Viewport): Camera {
  if (!camera?.isCamera) {
    throw new CaromError("type", "cameraFromThree", "camera", "must be a camera of three.js");
  }
  const lens = isPerspective(camera)
    ? { fovY: MathUtils.degToRad(camera.getEffectiveFOV()) }
    : { orthoHeight: (camera.top - camera.bottom) / camera.zoom };
  const position = camera.getWorldPosition(new Vector3());
  const rotation = camera.getWorldQuaternion(new Quaternion());
  return new Camera({ viewport, position, rotation, near: camera.near, far: camera.far, ...lens });
}

/** Has a camera of three.js, with no parent and the same kind of lens, see what one of carom does. */
export function cameraToThree(camera: Camera, target: ThreeCamera): void {
  const { lens, viewport, rotation } = camera;
  const aspect = Math.max(viewport.width, 1) / Math.max(viewport.height, 1);
  if (isPerspective(target) && "fovY" in lens) {
    Object.assign(target, { aspect, fov: MathUtils.radToDeg(lens.fovY) });
  } else if (!isPerspective(target) && "orthoHeight" in lens) {
    const top = lens.orthoHeight / 2;
    Object.assign(target, { top, bottom: -top, right: top * aspect, left: -top * aspect });
  } else {
    throw new CaromError("invalid", "cameraToThree", "target", "has the other kind of lens");
  }
  // three.js has no infinite far plane.
  Object.assign(target, { zoom: 1, near: lens.near, far: Math.min(lens.far, 1e30) });
  target.position.copy(camera.position);
  target.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  target.updateProjectionMatrix();
}
