// A Workload API that does as a test tells it, over a real socket.
import { join } from 'node:path'
import { promisify } from 'node:util'
import { Server, ServerCredentials } from '@grpc/grpc-js'
import { WORKLOAD_API } from '@procura/spiffe/protocol'
import { onTestFinished } from 'vitest'
import { scratchFolder } from './cli.ts'

// A Buffer goes out as it is, so that a test can send what no encoder would.
const SERVICE = Object.fromEntries(
  Object.entries(WORKLOAD_API).map(([name, method]) => [
    name,
    {
      ...method,
      responseSerialize: (value) =>
        Buffer.isBuffer(value) ? value : method.responseSerialize(value),
    },
  ]),
)

export const unusedSocket = async () => `unix://${join(await scratchFolder(), 'api.sock')}`

/** `at` is a `unix://` address, or `IP:0` for TCP. Methods without a handler are Unimplemented. */
export async function serveWorkloadCalls(handlers, at = undefined) {
  const target = at ?? (await unusedSocket())
  const server = new Server()
  const calls = []
  const recorded = Object.entries(handlers).map(([name, handle]) => [
    name,
    (call, reply) => {
      calls.push(call)
      handle(call, reply)
    },
  ])
  server.addService(SERVICE, Object.fromEntries(recorded))
  const bind = promisify(server.bindAsync.bind(server))
  const port = await bind(target, ServerCredentials.createInsecure())
  const stop = () => server.forceShutdown()
  onTestFinished(stop)
  const address = target.startsWith('unix:') ? target : `tcp://${target.replace(/0$/, port)}`
  return { address, calls, stop }
}

/** A FetchJWTBundles message as SPIRE sends it, with no `use`, from signers by trust domain. */
export function jwtBundles(signersByDomain) {
  const entries = Object.entries(signersByDomain).map(([domain, signers]) => [
    `spiffe://${domain}`,
    Buffer.from(JSON.stringify({ keys: signers.map(({ jwk }) => ({ ...jwk, use: undefined })) })),
  ])
  return { bundles: Object.fromEntries(entries) }
}
