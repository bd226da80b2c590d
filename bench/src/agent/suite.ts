import assert from 'node:assert/strict'
import { fileURLToPath } from 'node:url'
import { createVerifier } from '@procura/verifier'
import { RESEARCHER, SEARCH_SCOPE, SEARCH_TOOL } from '../cast.js'
import { mintUserToken } from '../exchange/credentials.js'
import { HOPS } from '../exchange/scenario.js'
import { startProcura } from '../exchange/servers.js'
import { startPostgres } from '../postgres.js'
import { blamed, freePort, LOOPBACK, startMeasured } from '../processes.js'
import { QUICK_SCHEDULE, race, type Runner, type Schedule } from '../race.js'
import { print, whole } from '../report.js'
import type { RunOptions, Suite } from '../suite.js'
import { timesFaster, type Target } from '../targets.js'
import { CONTENDERS, IN_FLIGHT, type Contender, type Setting } from './contenders.js'
import { serveTool, type Tool } from './tool.js'

const CALLER = fileURLToPath(new URL('caller.js', import.meta.url))
const FULL_SCHEDULE: Schedule = { warmUpSeconds: 4, rounds: 15, roundSeconds: 0.5 }

export const agentSuite: Suite = { contenders: CONTENDERS.map(({ id }) => id), run }

async function run({ quick, contenders: chosen, nodeFlags }: RunOptions): Promise<Target[]> {
  const postgres = await startPostgres()
  const { client, stop: stopSts } = await startProcura(postgres.url, [])
  const tool = await serveTool()
  const incomingToken = await client.exchange(HOPS.first, mintUserToken())
  const setting: Setting = {
    issuer: client.issuer,
    svid: client.svidOf(RESEARCHER),
    incomingToken,
    exchangedToken: await client.exchange(HOPS.later, incomingToken),
    toolUrl: tool.url,
  }

  const runners: Runner[] = []
  for (const contender of CONTENDERS.filter(({ id }) => chosen.includes(id))) {
    runners.push(await enter(contender, setting, tool, contender.id === 'procura' ? nodeFlags : []))
  }
  // From here on, a call that missed the cache would fail the run.
  await stopSts()
  await postgres.stop()

  print(
    `Calls to a local server, ${IN_FLIGHT} at once. The token has ` +
      `${whole(setting.exchangedToken.length)} characters, and the STS is stopped before timing.`,
  )
  const rates = await race(runners, quick ? QUICK_SCHEDULE : FULL_SCHEDULE)
  return [timesFaster('A cached token, against plain fetch', 0.9, rates.procura, [rates.fetch])]
}

/** Starts a contender and checks what its first call sends. Every later call must send the same. */
async function enter(
  { id, label, holds }: Contender,
  setting: Setting,
  tool: Tool,
  nodeFlags: readonly string[],
): Promise<Runner> {
  const port = String(await freePort())
  async function order(calls: number): Promise<number> {
    const response = await fetch(`http://${LOOPBACK}:${port}/${calls}`)
    const body = await response.text()
    assert.ok(response.ok, body)
    return Number(body)
  }
  const settings = { CALLER_SETTING: JSON.stringify(setting) }
  const server = await startMeasured([...nodeFlags, CALLER, id, port], settings, () => order(0))

  await blamed(id, server, order(1))
  const token = tool.requireCalls(1)
  if (holds) await requireToolToken(token, setting)
  else assert.equal(token, undefined, `${id} sent a token`)
  return {
    id,
    label,
    async run(calls) {
      const perSecond = await blamed(id, server, order(calls))
      assert.equal(tool.requireCalls(calls), token, `${id} changed its token`)
      return perSecond
    },
  }
}

async function requireToolToken(token = '', { issuer, exchangedToken }: Setting): Promise<void> {
  const { verify, close } = createVerifier({
    issuer,
    audience: SEARCH_TOOL,
    callers: [RESEARCHER],
    scopes: [SEARCH_SCOPE],
  })
  await verify(token).finally(close)
  assert.equal(token.length, exchangedToken.length, 'the contenders send tokens of unequal size')
}
