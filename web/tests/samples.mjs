// Small files for the readers.

import { crc32, deflateSync } from "node:zlib";

export const FLOOR = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

export const SCENE = JSON.stringify({
  gravity: [0, -10, 0],
  bodies: [
    {
      name: "<b>floor</b>",
      kind: "static",
      shape: { type: "mesh", file: "art/floor.obj" },
      position: [0, 0, 0],
    },
    { shape: { type: "ball", radius: 1 }, position: [0, 4, 0] },
  ],
  cameras: [
    {
      name: "main",
      viewport: [0, 0, 640, 480],
      position: [0, 8, 16],
      target: [0, 1, 0],
      far: "infinite",
    },
  ],
});

export const TILE_SET = '<tileset name="rock" tilewidth="16" tileheight="16"/>';

export const MAP = `<map tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="../sets/rock.tsx"/>
  <layer name="Rock" width="4" height="4"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,1,1,1,1,1</data></layer>
  <objectgroup>
    <object id="1" name="start" x="8" y="24"><point/></object>
    <object id="2" type="coin" x="36" y="20" width="8" height="8">
      <properties><property name="value" type="int" value="5"/></properties>
    </object>
  </objectgroup>
</map>`;

/** A PNG of a disc that fills a square. */
export function disc(side) {
  const word = (number) => Buffer.from(Uint32Array.of(number).buffer).swap32();
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const line = Array.from({ length: side }, (_, at) => at + 0.5 - side / 2);
  const pixels = line.flatMap((y) => [
    0,
    ...line.flatMap((x) => [255, 160, 60, Math.hypot(x, y) < side / 2 ? 255 : 0]),
  ]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([word(side), word(side), Buffer.of(8, 6, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.from(pixels))),
    chunk("IEND", Buffer.of()),
  ]);
}
