import { describePackages } from '../machine.js'
import { runMeasured } from '../processes.js'
import { medianAndRange, print, printTable, progress } from '../report.js'
import { median } from '../statistics.js'
import type { RunOptions, Suite } from '../suite.js'
import { timesFaster, type Target } from '../targets.js'
import { CONTENDERS } from './contenders.js'
import type { Race, Rates } from './measure.js'

const MEASURE = new URL('measure.js', import.meta.url)

export const verifySuite: Suite = { contenders: CONTENDERS.map(({ id }) => id), run }

async function run({ quick, contenders: chosen, nodeFlags }: RunOptions): Promise<Target[]> {
  const rounds = quick ? 5 : 21
  const rows: string[][] = []

  async function race(terms: Omit<Race, 'rounds' | 'contenders'>): Promise<Rates> {
    const name = `${terms.alg}, ${terms.traffic}`
    progress(`verifying ${name}`)
    const field = CONTENDERS.filter(
      ({ id, traffic }) => chosen.includes(id) && traffic.includes(terms.traffic),
    )
    const contenders = field.filter(({ lacks }) => lacks !== terms.alg).map(({ id }) => id)
    const input: Race = { ...terms, rounds, contenders }
    const rates = contenders.length ? await runMeasured<Rates>(MEASURE, input, nodeFlags) : {}
    for (const { id, label } of field) rows.push([name, label, ...figuresOf(rates[id])])
    return rates
  }

  const fresh = await race({ alg: 'ES256', traffic: 'new', callsPerRound: 2048 })
  const repeated = await race({ alg: 'ES256', traffic: 'repeated', callsPerRound: 51_200 })
  await race({ alg: 'Ed25519', traffic: 'new', callsPerRound: 1024 })
  await race({ alg: 'RS256', traffic: 'new', callsPerRound: 1024 })

  print(
    `Peers: ${describePackages('jose', 'fast-jwt')}. Procura tokens with two actors, each call ` +
      `on a fresh copy of the string: the median (and range) of ${rounds} interleaved rounds.`,
  )
  printTable(['Token', 'Verifier', 'Per second', 'µs each'], rows)
  return [
    against('A new token, against jose', 1.4, fresh, 'jose'),
    against('A new token, against fast-jwt', 0.9, fresh, 'fast-jwt'),
    against('A repeated token, against fast-jwt with its cache', 2, repeated, 'fast-jwt-cache'),
  ]
}

function figuresOf(rates: readonly number[] | undefined): string[] {
  return rates ? [medianAndRange(rates), (1e6 / median(rates)).toFixed(2)] : ['not supported']
}

function against(measure: string, factor: number, rates: Rates, peer: string): Target {
  const [ours, theirs] = [rates.procura, rates[peer]].map((rounds) => rounds && median(rounds))
  return timesFaster(measure, factor, ours, [theirs])
}
