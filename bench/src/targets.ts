export interface Target {
  readonly measure: string
  readonly goal: string
  /** Absent if a contender that it needs did not run. */
  readonly result?: { readonly measured: string; readonly met: boolean }
}

/** Our rate must be at least `factor` times the fastest of `theirs`. */
export function timesFaster(
  measure: string,
  factor: number,
  ours: number | undefined,
  theirs: readonly (number | undefined)[],
): Target {
  const target = { measure, goal: `≥ ${factor}×` }
  if (ours === undefined || !theirs.every((rate) => rate !== undefined)) return target
  const ratio = ours / Math.max(...theirs)
  return { ...target, result: { measured: `${ratio.toFixed(2)}×`, met: ratio >= factor } }
}

export function atMost(
  measure: string,
  limit: number,
  unit: string,
  value: number | undefined,
): Target {
  const target = { measure, goal: `≤ ${limit} ${unit}` }
  if (value === undefined) return target
  return { ...target, result: { measured: `${value.toFixed(1)} ${unit}`, met: value <= limit } }
}
