import { CaromError, Shape } from "carom/3d";
import { BufferAttribute, BufferGeometry, Matrix4, Quaternion, Vector3 } from "three";
import type { InstancedMesh, Mesh, Object3D } from "three";

/**
 * The triangles of a geometry, a mesh, or every mesh under an object, as one shape. It is in the
 * object's own axes, at the scale that it has in the world, and skinned and morphed as it is now.
 * For a cheaper shape, call `convexHull()` on it.
 */
export function shapeFromMesh(source: Object3D | BufferGeometry): Shape {
  const [vertices, indices, point] = [[] as number[], [] as number[], new Vector3()];
  const add = (geometry: BufferGeometry, place: Matrix4, mesh?: Mesh) => {
    const [positions, first] = [geometry.attributes.position, vertices.length / 3];
    if (!positions) return;
    for (let vertex = 0; vertex < positions.count; vertex++) {
      if (mesh) mesh.getVertexPosition(vertex, point);
      else point.fromBufferAttribute(positions, vertex);
      vertices.push(...point.applyMatrix4(place));
    }
    // A mirror turns triangles inside out.
    const corners = place.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const { index, drawRange } = geometry;
    const end = Math.min((index ?? positions).count, drawRange.start + drawRange.count);
    for (let at = drawRange.start; at + 3 <= end; at += 3) {
      for (const corner of corners) indices.push(first + (index?.getX(at + corner) ?? at + corner));
    }
  };
  if ((source as BufferGeometry)?.isBufferGeometry) add(source as BufferGeometry, new Matrix4());
  else if ((source as Object3D)?.isObject3D) visitMeshes(source as Object3D, add);
  else throw new CaromError("type", "shapeFromMesh", "source", "must be an Object3D or a geometry");
  if (indices.length > 0) return Shape.mesh(vertices, indices);
  throw new CaromError("invalid", "shapeFromMesh", "source", "has no triangles");
}

function visitMeshes(
  root: Object3D,
  visit: (geometry: BufferGeometry, place: Matrix4, mesh: Mesh) => void,
): void {
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  const [position, rotation] = [new Vector3(), new Quaternion()];
  root.matrixWorld.decompose(position, rotation, new Vector3());
  const toBody = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)).invert();
  root.traverse((object) => {
    const mesh = object as InstancedMesh;
    if (!mesh.isMesh) return;
    for (let instance = 0; instance < (mesh.isInstancedMesh ? mesh.count : 1); instance++) {
      const place = new Matrix4();
      if (mesh.isInstancedMesh) mesh.getMatrixAt(instance, place);
      visit(mesh.geometry, place.premultiply(mesh.matrixWorld).premultiply(toBody), mesh);
    }
  });
}

/** A geometry to draw any shape with. A quarter turn of a curve gets `segments` sides. */
export function geometryFromShape(shape: Shape, segments = 6): BufferGeometry {
  if (!(shape instanceof Shape)) {
    throw new CaromError("type", "geometryFromShape", "shape", "must be a Shape from carom/3d");
  }
  const { positions, normals } = shape.facets(segments);
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3));
}
