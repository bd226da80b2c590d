import { residentMegabytes } from '../processes.js'
import { print, printTable, progress, whole } from '../report.js'
import { median } from '../statistics.js'
import { atMost, type Target } from '../targets.js'
import { mintUserTokens } from './credentials.js'
import type { Entrant } from './entrant.js'

export interface Memory {
  readonly peak: number
  readonly growthPercent: number
}

const BATCH_SECONDS = 0.25
/** Tokens are minted beforehand, for a rate this much above the best round's. */
const HEADROOM = 1.75

/** Samples RSS between short batches of chains that follow one another without a rest. */
export async function measureMemory(entrant: Entrant, seconds: number): Promise<Memory> {
  progress('memory')
  const bestRate = Math.max(...entrant.rates.first, ...entrant.rates.later)
  const batchSize = Math.ceil(bestRate * BATCH_SECONDS)
  // A chain is two exchanges.
  const users = mintUserTokens((bestRate * seconds * HEADROOM) / 2 + batchSize)
  const samples = [await residentMegabytes(entrant.server.pid)]
  const began = performance.now()
  const elapsed = (): number => (performance.now() - began) / 1000
  let exchanges = 0
  while (elapsed() < seconds) {
    if (users.length < batchSize) throw new Error('the pool of user tokens ran out')
    await entrant.runChains(users.splice(-batchSize))
    exchanges += 2 * batchSize
    samples.push(await residentMegabytes(entrant.server.pid))
  }

  // Medians of a fifth of the samples each, since RSS swings with every collection.
  const fifth = (index: number): number =>
    median(
      samples.slice((samples.length * index) / 5, Math.ceil((samples.length * (index + 1)) / 5)),
    )
  const [start, middle, end, peak] = [fifth(0), fifth(2), fifth(4), Math.max(...samples)]
  print(`Procura's RSS in MB over ${whole(elapsed())} s and ${whole(exchanges)} exchanges.`)
  printTable(['Start', 'Middle', 'End', 'Peak'], [[start, middle, end, peak].map(whole)])
  // V8 gives memory back and takes it again, so only a rising ceiling counts as growth.
  const earlierPeak = Math.max(...samples.slice(0, samples.length / 2))
  const laterPeak = Math.max(...samples.slice(samples.length / 2))
  return { peak, growthPercent: (laterPeak / earlierPeak - 1) * 100 }
}

export function memoryTargets(memory: Memory | undefined): Target[] {
  return [
    atMost('Peak memory under sustained load', 250, 'MB', memory?.peak),
    atMost("Flat memory: second half's peak over the first's", 5, '%', memory?.growthPercent),
  ]
}
