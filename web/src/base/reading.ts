// Gathers a file and those that it names, and hands them to the readers' module.

import { CaromError, Mismatch } from "./error.js";
import { type Call, Module, type Reply, unpack } from "./module.js";
import { asBytes, isObject } from "./put.js";

/** The contents of a file. A string is its text, never its address. */
export type Contents = ArrayBufferView | ArrayBuffer | Blob | Response | string;

/** A file's contents, or a `URL` to fetch it from, along with the files that it names. */
export type Source = Contents | URL;

export interface FileOptions {
  /** The file's name or path. Errors give it, and the files that it names are relative to it. */
  name?: string;
  /**
   * The files that it names, such as models, tile sets and images: by path, as dropped `File`s, or
   * from a function that is asked for each. In a list, a file is also found by its bare name.
   */
  files?:
    | Record<string, Contents>
    | ReadonlyMap<string, Contents>
    | Iterable<File>
    | ((path: string) => Contents | undefined | Promise<Contents | undefined>);
}

type Fetch = (path: string) => Promise<Contents | undefined>;

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(unpack((await import("embedded:readers")).default));
  } catch (error) {
    // The network may be back for the next file.
    compiled = undefined;
    throw error;
  }
}

/** A file that is open in an instance of its own, whose memory goes when this does. */
export class Reading {
  readonly #caller: string;
  readonly #module: Module;
  readonly #fetch: Fetch;
  readonly #asked = new Set<string>();
  readonly path: string;

  private constructor(caller: string, module: Module, path: string, fetch: Fetch) {
    this.#caller = caller;
    this.#module = module;
    this.path = path;
    this.#fetch = fetch;
  }

  /** `guess` names a file that has no name of its own. */
  static async open(
    caller: string,
    source: Source,
    options: FileOptions,
    guess: (bytes: Uint8Array) => string,
  ): Promise<Reading> {
    if (!isObject(options)) throw mismatch(caller, "options", "an object", options);
    const { name, files } = options as FileOptions;
    if (name !== undefined && typeof name !== "string") {
      throw mismatch(caller, "name", "a string", name);
    }
    const [contents, module] = await Promise.all([
      source instanceof URL ? download(source) : source,
      (compiled ??= compile()),
    ]);
    const bytes = await toBytes(caller, "source", contents);
    const address =
      contents instanceof Response && contents.url ? new URL(contents.url) : undefined;
    const onServer = address?.protocol.startsWith("http") ? address : undefined;
    const own = onServer ? decodeURIComponent(onServer.pathname) : (contents as File).name;
    const path = name ?? own ?? guess(bytes);
    const fetch = files === undefined && onServer ? beside(onServer, path) : among(caller, files);
    const reading = new Reading(caller, new Module(module), path, fetch);
    reading.#add(path, bytes);
    return reading;
  }

  /** Reads it as a `kind` of file. Each time that this fails for want of files, they are fetched. */
  async read(kind: string, write: (call: Call) => void = () => {}): Promise<Reply> {
    for (;;) {
      const call = this.#module.call(this.#caller, "").word(kind).blob(this.path);
      write(call);
      try {
        return call.send();
      } catch (error) {
        const isOfFile = error instanceof CaromError && error.code === "file";
        if (!isOfFile || !(await this.#addMissing())) throw error;
      }
    }
  }

  async #addMissing(): Promise<boolean> {
    const missing = this.#module.call(this.#caller, "").word("missing").send();
    const paths = missing.list((reply) => reply.text()).filter((path) => !this.#asked.has(path));
    const added = paths.map(async (path) => {
      this.#asked.add(path);
      const contents = await this.#fetch(path);
      if (contents !== undefined) this.#add(path, await toBytes(this.#caller, "files", contents));
      return contents !== undefined;
    });
    return (await Promise.all(added)).includes(true);
  }

  #add(path: string, bytes: Uint8Array): void {
    this.#module.call(this.#caller, "").word("file").blob(path).blob(bytes).send();
  }
}

function mismatch(caller: string, argument: string, wanted: string, found: unknown): CaromError {
  return new CaromError("type", caller, argument, Mismatch.of(wanted, found).message);
}

function unreadable(address: string, why: string): CaromError {
  return new CaromError("file", "", undefined, `${address}: cannot be fetched: ${why}`);
}

async function download(address: URL): Promise<Response> {
  if (address.protocol === "file:") throw unreadable(address.href, "read it, and pass its bytes");
  return fetch(address).catch((error: Error) => {
    throw unreadable(address.href, error.message);
  });
}

async function toBytes(caller: string, argument: string, contents: Contents): Promise<Uint8Array> {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (contents instanceof Response && !contents.ok) {
    throw unreadable(contents.url, `the server answered ${contents.status}`);
  }
  const isStream = contents instanceof Blob || contents instanceof Response;
  const bytes = asBytes(isStream ? await contents.arrayBuffer() : contents);
  if (!bytes)
    throw mismatch(caller, argument, "bytes, text, a Blob, a Response or a URL", contents);
  return bytes;
}

/** Only the path of the address is changed, so that no file can send for one from another site. */
function beside(address: URL, own: string): Fetch {
  const folder = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
  return async (path) => {
    const [sibling, base] = [new URL(address.origin), folder(own)];
    const isRelative = !path.startsWith("/") && path.startsWith(base);
    const encoded = (isRelative ? path.slice(base.length) : path)
      .split("/")
      .map(encodeURIComponent);
    sibling.pathname = (isRelative ? folder(address.pathname) : "") + encoded.join("/");
    const response = await download(sibling);
    return response.status === 404 ? undefined : response;
  };
}

function among(caller: string, files: FileOptions["files"] = {}): Fetch {
  if (typeof files === "function") return async (path) => (await files(path)) ?? undefined;
  if (!isObject(files)) throw mismatch(caller, "files", "an object, a list or a function", files);
  const isList = Symbol.iterator in files;
  const listed = isList
    ? [...(files as Iterable<File | [string, Contents]>)]
    : Object.entries(files);
  const named = listed.map((own): [string, Contents] =>
    Array.isArray(own) ? own : [own?.webkitRelativePath || own?.name, own],
  );
  if (named.some(([path]) => typeof path !== "string")) {
    throw mismatch(caller, "files", "a list of Files, or an object of contents by path", files);
  }
  const bare = (path: string) => path.replace(/.*[/\\]/, "").toLowerCase();
  return async (path) => {
    const exact = named.find(([own]) => own === path);
    return (exact ?? named.find(([own]) => bare(own) === bare(path)))?.[1];
  };
}
