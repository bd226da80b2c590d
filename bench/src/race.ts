// Interleaved rounds, for the suites whose contenders each have one rate.
import { medianAndRange, print, printTable, progress } from './report.js'
import { median, orderOfRound } from './statistics.js'

export interface Runner {
  readonly id: string
  readonly label: string
  /** Makes this many calls, and returns the calls per second. */
  readonly run: (calls: number) => Promise<number>
}

export interface Schedule {
  /** For each runner. */
  readonly warmUpSeconds: number
  readonly rounds: number
  /** For each runner. */
  readonly roundSeconds: number
}

export const QUICK_SCHEDULE: Schedule = { warmUpSeconds: 1, rounds: 3, roundSeconds: 0.3 }
const WARM_UP_BATCH = 1000

/** Prints the figures, and returns each runner's median rate by its id. */
export async function race(
  runners: readonly Runner[],
  { warmUpSeconds, rounds, roundSeconds }: Schedule,
): Promise<Partial<Record<string, number>>> {
  const lanes = runners.map((runner) => ({ ...runner, pace: 0, rates: [] as number[] }))
  for (const lane of lanes) {
    progress(`warming up ${lane.id}`)
    const end = Date.now() + warmUpSeconds * 1000
    while (Date.now() < end) lane.pace = await lane.run(WARM_UP_BATCH)
  }
  for (let round = 0; round < rounds; round++) {
    progress(`round ${round + 1} of ${rounds}`)
    for (const lane of orderOfRound(lanes, round)) {
      lane.pace = await lane.run(Math.ceil(lane.pace * roundSeconds))
      lane.rates.push(lane.pace)
    }
  }

  print(`The median (and range) of ${rounds} interleaved rounds of about ${roundSeconds} s.`)
  printTable(
    ['Contender', 'Requests per second'],
    lanes.map(({ label, rates }) => [label, medianAndRange(rates)]),
  )
  return Object.fromEntries(lanes.map(({ id, rates }) => [id, median(rates)]))
}
