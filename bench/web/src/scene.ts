// A scene file as the peers are given it. Whatever they could not all be given is refused.

export type Vector = [number, number, number];
export type Quaternion = [number, number, number, number];

export type Shape =
  | { type: "ball"; radius: number }
  | { type: "box"; half_extents: Vector }
  | { type: "capsule"; a: Vector; b: Vector; radius: number }
  | { type: "cylinder" | "cone"; half_height: number; radius: number }
  | { type: "convex"; points: Vector[] }
  | { type: "mesh"; vertices: Vector[]; triangles: Vector[] };

interface Placed {
  position: Vector;
  rotation: Quaternion;
}

export interface Part extends Placed {
  shape: Shape;
}

export interface Body extends Placed {
  isStatic: boolean;
  /** It starts at over half of its width in a step, so a peer is told to sweep it. */
  isFast: boolean;
  parts: Part[];
  velocity: Vector;
  spin: Vector;
  density: number;
  friction: number;
  restitution: number;
}

export interface Scene {
  text: string;
  gravity: Vector;
  timestep: number;
  substeps: number;
  sleep: boolean;
  bodies: Body[];
}

type Surface = Partial<Pick<Body, "density" | "friction" | "restitution">>;
type WrittenPart = Partial<Placed> & Surface & { shape: Shape | string };

interface WrittenBody extends WrittenPart {
  kind?: string;
  colliders?: WrittenPart[];
  velocity?: Vector;
  angular_velocity?: Vector;
}

type Written = Partial<Omit<Scene, "bodies">> & {
  shapes?: Record<string, Shape>;
  bodies: WrittenBody[];
};

const PART_KEYS = "shape position rotation density friction restitution";

function allow(keys: string, object: object): void {
  const other = Object.keys(object).find((key) => !keys.split(" ").includes(key));
  if (other) throw new Error(`the peers are not given "${other}"`);
}

function placed({ position = [0, 0, 0], rotation = [0, 0, 0, 1] }: Partial<Placed>): Placed {
  return { position, rotation };
}

export function parse(text: string): Scene {
  const file: Written = JSON.parse(text);
  allow("version dimensions gravity timestep substeps sleep shapes bodies", file);
  const { gravity = [0, 0, 0], timestep = 1 / 60, substeps = 4, sleep = true } = file;
  const partOf = (own: WrittenPart): Part => {
    const shape = typeof own.shape === "string" ? file.shapes![own.shape]! : own.shape;
    return { shape: checked(shape), ...placed(own) };
  };
  const bodies = file.bodies.map((body): Body => {
    allow(`${PART_KEYS} name kind colliders velocity angular_velocity`, body);
    allow("static dynamic", { [body.kind ?? "dynamic"]: true });
    body.colliders?.forEach((own) => allow(PART_KEYS, own));
    const surfaces = (body.colliders ?? [{}]).map((own) => {
      const { density = 1, friction = 0.5, restitution = 0 } = { ...body, ...own };
      return { density, friction, restitution };
    });
    if (new Set(surfaces.map((own) => JSON.stringify(own))).size > 1) {
      throw new Error("the peers are given one material for each body");
    }
    const parts = (body.colliders ?? [{ shape: body.shape }]).map(partOf);
    const { velocity = [0, 0, 0], angular_velocity: spin = [0, 0, 0] } = body;
    const isFast = Math.hypot(...velocity) * timestep > halfWidth(parts[0]!.shape);
    return {
      isStatic: body.kind === "static",
      isFast,
      parts,
      velocity,
      spin,
      ...placed(body),
      ...surfaces[0]!,
    };
  });
  return { text, gravity, timestep, substeps, sleep, bodies };
}

function checked(shape: Shape): Shape {
  const own = { ball: "radius", box: "half_extents", capsule: "a b radius", convex: "points" };
  const round = "half_height radius";
  const keys = { ...own, cylinder: round, cone: round, mesh: "vertices triangles" };
  allow(Object.keys(keys).join(" "), { [shape.type]: true });
  allow(`type ${keys[shape.type]}`, shape);
  if (
    shape.type === "capsule" &&
    (shape.a[0] || shape.a[2] || shape.a.some((it, axis) => it !== -shape.b[axis]!))
  ) {
    throw new Error("the peers are given only capsules that lie evenly along y");
  }
  return shape;
}

function halfWidth(shape: Shape): number {
  if (shape.type === "box") return Math.min(...shape.half_extents);
  if ("radius" in shape) return shape.radius;
  if (shape.type === "mesh") return Infinity;
  const along = (axis: number) => shape.points.map((point) => point[axis]!);
  return (
    Math.min(...[0, 1, 2].map((axis) => Math.max(...along(axis)) - Math.min(...along(axis)))) / 2
  );
}

/** The corners of a hull, with 16 sides for a cylinder or a cone that a peer has not got. */
export function corners(shape: Extract<Shape, { type: "convex" | "cylinder" | "cone" }>): Vector[] {
  if (shape.type === "convex") return shape.points;
  const { half_height: top, radius } = shape;
  const ring = (y: number) =>
    Array.from({ length: 16 }, (_, side): Vector => {
      const angle = (side * Math.PI) / 8;
      return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
    });
  return [...ring(-top), ...(shape.type === "cone" ? [[0, top, 0] as Vector] : ring(top))];
}

/** Makes each different shape, or list of parts, once. */
export function shared<Key, Made>(make: (key: Key) => Made): (key: Key) => Made {
  const made = new Map<string, Made>();
  return (key) => {
    const text = JSON.stringify(key);
    if (!made.has(text)) made.set(text, make(key));
    return made.get(text)!;
  };
}
