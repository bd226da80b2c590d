// A script for the measured core: one contender, which answers GET /<calls> with its rate.
// Each has its own process, as AsyncLocalStorage slows every promise in one before Node 24.
import assert from 'node:assert/strict'
import { createServer } from 'node:http'
import { inspect } from 'node:util'
import { LOOPBACK } from '../processes.js'
import { timeCalls } from '../verify/time-calls.js'
import { CONTENDERS, IN_FLIGHT, type Setting } from './contenders.js'

const [id, port] = process.argv.slice(2)
const setting = JSON.parse(process.env.CALLER_SETTING ?? '') as Setting
const contender = CONTENDERS.find((candidate) => candidate.id === id)
assert.ok(contender)
const call = await contender.create(setting)
const heldToken = contender.holds ? setting[contender.holds] : ''

async function callTool(token: string): Promise<void> {
  const response = await call(token)
  const body = await response.text()
  if (response.status !== 200) throw new Error(`the tool answered ${response.status} ${body}`)
}

createServer(({ url = '' }, response) => {
  timeCalls(callTool, new Array<string>(Number(url.slice(1))).fill(heldToken), IN_FLIGHT).then(
    (perSecond) => response.end(String(perSecond)),
    (error: unknown) => response.writeHead(500).end(inspect(error)),
  )
}).listen(Number(port), LOOPBACK)
// Node writes a CPU profile only if it exits by itself.
process.on('SIGINT', () => process.exit())
