import { print, printTable, progress, whole } from '../report.js'
import { median, percentile } from '../statistics.js'
import { atMost, type Target } from '../targets.js'
import { mintUserTokens } from './credentials.js'
import type { Entrant } from './entrant.js'
import { HOP_NAMES, perHop, type PerHop } from './scenario.js'

/** Returns the p99 in milliseconds, at half of the rate that the timed rounds reached. */
export async function measureLatency(entrant: Entrant, seconds: number): Promise<PerHop<number>> {
  progress('latency')
  const halfRate = perHop((hop) => median(entrant.rates[hop]) / 2)
  const hops = await entrant.runChains(mintUserTokens(halfRate.first * seconds), halfRate)

  print("Procura's latency at half of its peak rate, counted from when each request was due.")
  printTable(
    ['Hop', 'Requests', 'Offered per second', 'Answered per second', 'p50', 'p99', 'Slowest'],
    HOP_NAMES.map((hop) => {
      const { latenciesMs, perSecond } = hops[hop]
      return [
        hop,
        ...[latenciesMs.length, halfRate[hop], perSecond].map(whole),
        ...[50, 99, 100].map((percent) => `${percentile(latenciesMs, percent).toFixed(1)} ms`),
      ]
    }),
  )
  return perHop((hop) => percentile(hops[hop].latenciesMs, 99))
}

export function latencyTargets(p99: PerHop<number> | undefined): Target[] {
  return HOP_NAMES.map((hop) => atMost(`p99 at half of peak, ${hop} hop`, 20, 'ms', p99?.[hop]))
}
