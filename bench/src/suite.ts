import type { Target } from './targets.js'

export interface RunOptions {
  readonly quick: boolean
  /** Those of the suite's contenders that were chosen. */
  readonly contenders: readonly string[]
  /** For the process that runs Procura's code. */
  readonly nodeFlags: readonly string[]
}

export interface Suite {
  readonly contenders: readonly string[]
  /** Prints its figures and returns its targets. Rejects if a contender misbehaves. */
  readonly run: (options: RunOptions) => Promise<Target[]>
}
