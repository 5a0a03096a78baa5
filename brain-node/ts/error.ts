import type { ErrorKind } from "./generated/types.js";

/** Any failure of Brain. */
export class BrainError extends Error {
  /** What went wrong, for code to branch on. */
  readonly kind: ErrorKind;
  /** The same, under the name that Node's own errors use. */
  readonly code: ErrorKind;

  constructor(kind: ErrorKind, message: string) {
    super(message);
    this.kind = kind;
    this.code = kind;
  }

  static {
    BrainError.prototype.name = "BrainError";
  }
}

export function invalid(message: string): BrainError {
  return new BrainError("invalid_input", message);
}

/** Words for anything that was thrown, even a value with no `toString`. */
export function describe(thrown: unknown): string {
  try {
    return thrown instanceof Error ? String(thrown.message) : String(thrown);
  } catch {
    return "an unprintable value was thrown";
  }
}
