import type { Reply } from "../base/module.js";
import type { Member } from "./member.js";

/** The objects that stood in a registry when a snapshot or a clone was made, by index. */
export type Roll<T> = readonly (T | undefined)[];

/** Gives the same object for the same id, also to the events that tell of it after its removal. */
export class Registry<T extends Member> {
  readonly #make: (index: number, low: number, high: number) => T;
  #slots: (T | undefined)[] = [];
  /** The indices that have changed hands since the last step. No event can name their holders. */
  readonly #fresh = new Set<number>();
  /** Those that lost their index since the last frame, and those that did in the frame before. */
  #displaced = [new Map<number, T[]>(), new Map<number, T[]>()] as const;
  /** Those of the world that this is a copy of, whose names and data their twins take. */
  heritage: Roll<T> = [];

  constructor(make: (index: number, low: number, high: number) => T) {
    this.#make = make;
  }

  readonly read = (reply: Reply): T => this.find(reply.number(), reply.number(), reply.number());

  find(index: number, low: number, high: number): T {
    const holder = this.#slots[index];
    const lag = holder?.lag(low, high) ?? 1;
    if (lag === 0) return holder!;
    const isIt = (own: T | undefined) => own?.lag(low, high) === 0;
    const gone = lag < 0 && this.#displaced.flatMap((all) => all.get(index) ?? []).find(isIt);
    if (gone) return gone;
    const [member, twin] = [this.#make(index, low, high), this.heritage[index]];
    if (isIt(twin)) Object.assign(member, { name: twin!.name, userData: twin!.userData });
    if (lag < 0) this.#displace(member);
    else this.#seat(member);
    return member;
  }

  /** The object for something that has just been added. */
  add(reply: Reply, given: { name?: string; userData?: unknown } = {}): T {
    const member = this.#make(reply.number(), reply.number(), reply.number());
    this.#seat(member);
    this.#fresh.add(member.index);
    member.name = given.name;
    member.userData = given.userData;
    return member;
  }

  stepped(): void {
    if (this.#fresh.size > 0) this.#fresh.clear();
  }

  /** Lets go of what only the events of an earlier frame could name. */
  endFrame(): void {
    const [recent, older] = this.#displaced;
    if (older.size > 0) older.clear();
    this.#displaced = [older, recent];
  }

  roll(): Roll<T> {
    return this.#slots.slice();
  }

  /** After the world has gone back: each index goes to the object that it had then, if any. */
  restore(roll: Roll<T> = []): void {
    const length = Math.max(roll.length, this.#slots.length);
    const holder = (_: unknown, index: number) => {
      const rivals = [roll[index], this.#slots[index]].filter((own) => own !== undefined);
      rivals.forEach((own) => (own.isSeated = true));
      const found = rivals.find((own) => own.exists);
      rivals.forEach((own) => (own.isSeated = own === found));
      return found;
    };
    this.#slots = Array.from({ length }, holder);
    this.#fresh.clear();
    this.#displaced.forEach((all) => all.clear());
  }

  #seat(member: T): void {
    const holder = this.#slots[member.index];
    if (holder && !this.#fresh.has(member.index)) this.#displace(holder);
    if (holder) holder.isSeated = false;
    member.isSeated = true;
    this.#slots[member.index] = member;
  }

  #displace(member: T): void {
    const [recent] = this.#displaced;
    recent.set(member.index, [...(recent.get(member.index) ?? []), member]);
  }
}
