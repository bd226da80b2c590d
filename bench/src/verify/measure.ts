// A script for the measured core: it times the chosen contenders in one race.
import type { TokenAlgorithm } from '@procura/chain'
import { generateKey } from '../jwt.js'
import { orderOfRound } from '../statistics.js'
import { CONTENDERS, type Traffic } from './contenders.js'
import { requireSameChecks } from './same-checks.js'
import { timeCalls } from './time-calls.js'
import { createMinter } from './tokens.js'

export interface Race {
  readonly alg: TokenAlgorithm
  readonly traffic: Traffic
  readonly callsPerRound: number
  readonly rounds: number
  readonly contenders: readonly string[]
}

/** Calls per second in each round, by contender. */
export type Rates = Partial<Record<string, number[]>>

const WARM_UP_ROUNDS = 3

const race = JSON.parse(process.argv[2] ?? '') as Race
const key = await generateKey(race.alg)
const mint = createMinter(key)
const entrants = await Promise.all(
  CONTENDERS.filter(({ id }) => race.contenders.includes(id)).map(async (contender) => {
    const verify = await contender.create(key)
    await requireSameChecks(contender.id, verify, key)
    return { ...contender, verify, rates: [] as number[] }
  }),
)

for (let round = 0; round < WARM_UP_ROUNDS + race.rounds; round++) {
  const repeated = race.traffic === 'repeated' ? mint() : undefined
  const tokens = Array.from({ length: race.callsPerRound }, () => repeated ?? mint())
  for (const { verify, inFlight, rates } of orderOfRound(entrants, round)) {
    if (repeated) await verify(repeated)
    const rate = await timeCalls(verify, tokens, inFlight)
    if (round >= WARM_UP_ROUNDS) rates.push(rate)
  }
}
console.log(JSON.stringify(Object.fromEntries(entrants.map(({ id, rates }) => [id, rates]))))
