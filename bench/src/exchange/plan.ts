export interface Plan {
  readonly warmUpSeconds: number
  readonly rounds: number
  /** For each contender and hop. */
  readonly roundSeconds: number
  /** For each hop. */
  readonly latencySeconds: number
  readonly sustainedSeconds: number
}

export const FULL_PLAN: Plan = {
  warmUpSeconds: 5,
  rounds: 9,
  roundSeconds: 1.5,
  latencySeconds: 10,
  sustainedSeconds: 60,
}

export const QUICK_PLAN: Plan = {
  warmUpSeconds: 2,
  rounds: 3,
  roundSeconds: 0.7,
  latencySeconds: 2,
  sustainedSeconds: 6,
}
