import { execFile, spawn, type SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { createServer as createHttpServer, type RequestListener } from 'node:http'
import { createServer, type AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { defer } from './cleanup.js'
import { nodeOnMeasuredCore, type CommandLine } from './cores.js'

export const LOOPBACK = '127.0.0.1'
export const PROCURA = fileURLToPath(new URL('../../packages/sts/bin/procura.js', import.meta.url))
const START_DEADLINE_MS = 60_000
const STOP_DEADLINE_MS = 30_000
const KEPT_OUTPUT_LENGTH = 4000

export const execute = promisify(execFile)

export interface Server {
  readonly pid: number
  /** The end of what it has written, to explain a failure. */
  readonly output: () => string
  readonly stop: () => Promise<void>
}

/** Resolves once `probe` does. The server is stopped when the suite ends, if not before. */
export async function startServer(
  [program, ...args]: CommandLine,
  options: SpawnOptions,
  probe: () => Promise<unknown>,
): Promise<Server> {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] })
  let output = ''
  const keep = (chunk: Buffer): void => {
    output = (output + chunk.toString()).slice(-KEPT_OUTPUT_LENGTH)
  }
  child.stdout.on('data', keep)
  child.stderr.on('data', keep)
  await once(child, 'spawn')
  const closed = once(child, 'close')
  const stop = async (): Promise<void> => {
    // A graceful stop, because Node writes a CPU profile only then.
    child.kill('SIGINT')
    const deadline = setTimeout(() => child.kill('SIGKILL'), STOP_DEADLINE_MS)
    await closed
    clearTimeout(deadline)
  }
  defer(stop)

  for (const deadline = Date.now() + START_DEADLINE_MS; ; await sleep(100)) {
    try {
      await probe()
      return { pid: Number(child.pid), output: () => output, stop }
    } catch (cause) {
      if (child.exitCode === null && child.signalCode === null && Date.now() < deadline) continue
      throw new Error(`${program} ${args.join(' ')} did not start:\n${output}`, { cause })
    }
  }
}

/** Starts Node on the measured core, with `settings` as its environment. */
export function startMeasured(
  args: readonly string[],
  settings: Record<string, string>,
  probe: () => Promise<unknown>,
): Promise<Server> {
  // Nothing else is inherited, so that a variable in the caller's shell cannot change a contender.
  const env = { PATH: process.env.PATH, NODE_ENV: 'production', ...settings }
  return startServer(nodeOnMeasuredCore(args), { env }, probe)
}

/** Adds what the server wrote to any failure of `work`. */
export function blamed<T>(id: string, server: Server, work: Promise<T>): Promise<T> {
  return work.catch((cause: unknown) => {
    throw new Error(`${id} failed. It wrote:\n${server.output()}`, { cause })
  })
}

/** Serves from this process, so off the measured core, until the suite ends. Returns the origin. */
export async function serveHere(listener: RequestListener): Promise<string> {
  const server = createHttpServer(listener).listen(0, LOOPBACK)
  await once(server, 'listening')
  defer(() => Promise.resolve(server.close().closeAllConnections()))
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`
}

/** Runs a script on the measured core. It gets `input` as JSON, and prints its result as JSON. */
export async function runMeasured<Result>(
  script: URL,
  input: object,
  nodeFlags: readonly string[] = [],
): Promise<Result> {
  const path = fileURLToPath(script)
  const [program, ...args] = nodeOnMeasuredCore([...nodeFlags, path, JSON.stringify(input)])
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  defer(() => Promise.resolve(void child.kill()))
  const [output] = await Promise.all([text(child.stdout), once(child, 'close')])
  if (child.exitCode !== 0) throw new Error(`${path} failed`)
  // Flags such as --trace-gc write to stdout too.
  return JSON.parse(output.split('\n').findLast((line) => /^[{]/.test(line)) ?? '') as Result
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK)
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

export async function residentMegabytes(pid: number): Promise<number> {
  const { stdout: kibibytes } = await execute('ps', ['-o', 'rss=', '-p', String(pid)])
  return (Number(kibibytes) * 1024) / 1e6
}
