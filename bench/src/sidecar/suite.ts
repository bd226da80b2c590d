import { fileURLToPath } from 'node:url'
import { RESEARCHER, SEARCH_SCOPE, SEARCH_TOOL } from '../cast.js'
import { generateKey } from '../jwt.js'
import { CONNECTIONS } from '../load/generator.js'
import { describePackages } from '../machine.js'
import { PROCURA } from '../processes.js'
import { QUICK_SCHEDULE, race, type Runner, type Schedule } from '../race.js'
import { print, whole } from '../report.js'
import { serveKey } from '../routes/key-server.js'
import { startRoute, type Route } from '../routes/route.js'
import { requireSameChecks } from '../routes/same-checks.js'
import type { RunOptions, Suite } from '../suite.js'
import { timesFaster, type Target } from '../targets.js'
import { createMinter } from '../verify/tokens.js'

const EMPTY_KOA = fileURLToPath(new URL('empty-koa.js', import.meta.url))
const CHECK_PATH = '/check'
const FULL_SCHEDULE: Schedule = { warmUpSeconds: 3, rounds: 15, roundSeconds: 1 }

export const sidecarSuite: Suite = { contenders: ['procura', 'koa'], run }

async function run({ quick, contenders: chosen, nodeFlags }: RunOptions): Promise<Target[]> {
  const key = await generateKey()
  const { origin: issuer } = await serveKey(key)
  const token = createMinter(key, issuer)()
  print(
    `Peer: ${describePackages('koa')}. Every request carries the same ES256 token of ` +
      `${whole(token.length)} characters, over ${CONNECTIONS} connections.`,
  )

  const runners: Runner[] = []
  function enter(label: string, { id, load }: Route): void {
    runners.push({ id, label, run: (calls) => load(new Array<string>(calls).fill(token)) })
  }
  if (chosen.includes('procura')) {
    const sidecar = await startSidecar(issuer, nodeFlags)
    await requireSameChecks(sidecar, key, issuer)
    enter(`procura sidecar, GET ${CHECK_PATH}`, sidecar)
  }
  if (chosen.includes('koa')) {
    const koa = await startRoute('koa', CHECK_PATH, (port) => [EMPTY_KOA, port, CHECK_PATH])
    enter('An empty Koa route', koa)
  }

  const rates = await race(runners, quick ? QUICK_SCHEDULE : FULL_SCHEDULE)
  return [
    timesFaster('A repeated token, against an empty Koa route', 0.7, rates.procura, [rates.koa]),
  ]
}

function startSidecar(issuer: string, nodeFlags: readonly string[]): Promise<Route> {
  return startRoute('procura', CHECK_PATH, (port) => [
    ...nodeFlags,
    PROCURA,
    'sidecar',
    `--issuer=${issuer}`,
    `--audience=${SEARCH_TOOL}`,
    `--callers=${RESEARCHER}`,
    `--scopes=${SEARCH_SCOPE}`,
    `--check-port=${port}`,
  ])
}
