// Tells what dropped files are, and which of them to open.

import type { Entry } from "./catalog.js";
import type { Demo } from "./demo.js";

type Opener = (file: File, files: File[]) => Promise<Demo>;

const openers = import.meta.glob<Opener>("./demos/files/*.ts", { import: "default" });

/** An earlier kind may name files of a later one, so of several files the earliest is opened. */
const KINDS = {
  scene: "The scene, as its file describes it.",
  level: "A and D run, and Space jumps.",
  model: "Your model, under a shower. Shoot at it.",
  sprites: "Each frame, with the shape that was traced from it.",
};

type Kind = keyof typeof KINDS;

/** The kind of a file, and whether it is one that others usually name. */
async function identify(file: File): Promise<[Kind, isPart: boolean] | undefined> {
  const extension = /\.(\w+)$/.exec(file.name)?.[1]?.toLowerCase() ?? "";
  if (/^(tmx|tmj|ldtk)$/.test(extension)) return ["level", false];
  if (/^(ldtkl|tsx|tsj|tx|tj)$/.test(extension)) return ["level", true];
  if (/^(glb|gltf|obj|stl|vox|r16|raw)$/.test(extension)) return ["model", false];
  if (/^(ase|aseprite|atlas|txt)$/.test(extension)) return ["sprites", false];
  if (/^(png|webp|gif|bmp|tga)$/.test(extension)) {
    // The colour type in a PNG's header. Grey with no alpha is a height map.
    const isGrey = extension === "png" && (await bytes(file.slice(25, 26)))[0] === 0;
    return [isGrey ? "model" : "sprites", true];
  }
  if (!/^(jsonc?|xml)$/.test(extension)) return undefined;
  // Dropping the zeros makes UTF-16 plain enough to search.
  const text = new TextDecoder().decode((await bytes(file.slice(0, 1 << 24))).filter(Boolean));
  if (/"bodies"\s*:/.test(text)) return ["scene", false];
  if (/<map\b|"(jsonVersion|orientation)"\s*:/.test(text)) return ["level", false];
  if (/<tileset\b|"(tilewidth|layerInstances)"\s*:/.test(text)) return ["level", true];
  return [/<TextureAtlas|"(frames|textures)"\s*:/.test(text) ? "sprites" : "scene", false];
}

async function bytes(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

export async function entryFor(files: File[]): Promise<Entry> {
  const kinds = Object.keys(KINDS);
  const known = await Promise.all(
    files.map(async (file) => {
      const [kind, isPart] = (await identify(file)) ?? [];
      return kind ? [{ file, kind, rank: kinds.indexOf(kind) + (isPart ? kinds.length : 0) }] : [];
    }),
  );
  const [first] = known.flat().toSorted((a, b) => a.rank - b.rank);
  if (!first) {
    throw new Error(
      `${files[0]?.name}: is not a kind of file that carom reads. Try a scene (.json), a level ` +
        "(.tmx, .tmj, .ldtk), a model (.glb, .gltf, .obj, .stl, .vox) or a sprite sheet (.png, " +
        ".aseprite, or an atlas with its image).",
    );
  }
  const { file, kind } = first;
  const make = async () => (await openers[`./demos/files/${kind}.ts`]!())(file, files);
  return {
    path: `files/${kind}`,
    title: file.name,
    hint: KINDS[kind],
    keys: kind === "level",
    make,
  };
}
