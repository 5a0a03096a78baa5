// JavaScript values to JSON. Whatever JSON would silently lose or change is refused.

import { types } from "node:util";
import { BrainError, describe, invalid } from "./error.js";

/** Parsed JSON from the core, whose shape the generated decoders know. */
// biome-ignore lint/suspicious/noExplicitAny: the core's schema vouches for it
export type Parsed = any;

/** For each field of a type: its name in the core, and the fields of any type inside it. */
export type Names = Readonly<Record<string, readonly [name: string, inner?: () => Names]>>;

export function isObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** A request in JSON. */
export function encode(names: Names, required: object, options: unknown): string {
  if (!isObject(options)) throw invalid("options must be an object");
  try {
    return JSON.stringify(rename(names, { ...options, ...required }), refuseLoss);
  } catch (thrown) {
    throw thrown instanceof BrainError ? thrown : invalid(describe(thrown));
  }
}

/** A value of the wrong type passes through, for the core to refuse. */
function rename(names: Names, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => rename(names, item));
  if (!isObject(value)) return value;
  const renamed: Record<string, unknown> = {};
  for (const [key, item] of Object.entries(value)) {
    const field = Object.hasOwn(names, key) ? names[key] : undefined;
    if (!field) throw unknownName(key, Object.keys(names));
    const [name, inner] = field;
    renamed[name] = inner ? rename(inner(), item) : item;
  }
  return renamed;
}

export function unknownName(name: string, known: string[]): BrainError {
  return invalid(`${JSON.stringify(name)} is not one of: ${known.join(", ")}`);
}

function refuseLoss(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (!key.isWellFormed()) throw invalid("a key holds a lone surrogate");
  switch (typeof value) {
    case "string":
      if (!value.isWellFormed()) throw invalid(`${key} holds a lone surrogate`);
      return value;
    case "number":
      if (!Number.isFinite(value)) throw invalid(`${key} is ${value}`);
      return value;
    case "boolean":
    case "undefined":
      return value;
    case "object":
      // An invalid date has already been turned into null.
      if (value === null && types.isDate(this[key])) throw invalid(`${key} is an invalid date`);
      if (value === null || Array.isArray(value) || isObject(value)) return value;
      throw invalid(`${key} is an object that JSON cannot hold`);
    default:
      throw invalid(`${key} is a ${typeof value}, which JSON cannot hold`);
  }
}
