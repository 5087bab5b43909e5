// The build supplies these. Each is a WebAssembly module, as `unpack` takes it.

declare module "embedded:engine" {
  const embedded: string;
  export default embedded;
}

declare module "embedded:readers" {
  const embedded: string;
  export default embedded;
}
