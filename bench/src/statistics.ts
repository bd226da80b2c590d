/** By nearest rank, so the result is always a value that was measured. */
export function percentile(values: readonly number[], percent: number): number {
  const rank = Math.ceil((values.length * percent) / 100)
  const value = Float64Array.from(values).sort()[rank - 1]
  if (value === undefined) throw new RangeError('nothing was measured')
  return value
}

export function median(values: readonly number[]): number {
  return percentile(values, 50)
}

/** Each round starts one contender later, so that none always runs in the same one's wake. */
export function orderOfRound<T>(contenders: readonly T[], round: number): T[] {
  const first = round % contenders.length
  return [...contenders.slice(first), ...contenders.slice(0, first)]
}
