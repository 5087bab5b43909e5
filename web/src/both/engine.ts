import embedded from "embedded:engine";
import { Module, unpack } from "../base/module.js";

/** This dimension's one instance. It is made at once, so that an import needs no `await`. */
export const engine = new Module(new WebAssembly.Module(unpack(embedded)));
