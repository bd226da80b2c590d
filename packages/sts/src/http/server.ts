import { once } from 'node:events'
import { createServer, type RequestListener, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { SetupError } from '../setup-error.js'

export interface HttpServer {
  readonly port: number
  /** Until this is called, every request gets a 503. */
  readonly serve: (listener: RequestListener) => void
  /** Stops accepting, and lets the requests under way finish. */
  readonly close: () => Promise<void>
}

const SHUTDOWN_DEADLINE_MS = 15_000

export async function listen(host: string, port: number): Promise<HttpServer> {
  let listener: RequestListener = (_request, response) => response.writeHead(503).end()
  const server = createServer(
    {
      headersTimeout: 10_000,
      requestTimeout: 15_000,
      connectionsCheckingInterval: 1000,
      // Longer than the 60 s of common load balancers, which must be the side that closes.
      keepAliveTimeout: 75_000,
    },
    (request, response: ServerResponse) => {
      if (!server.listening) response.shouldKeepAlive = false
      listener(request, response)
    },
  )
  await once(server.listen(port, host), 'listening').catch((cause: unknown) => {
    throw new SetupError(`cannot listen on ${host} port ${port}`, { cause })
  })
  return {
    port: (server.address() as AddressInfo).port,
    serve(next) {
      listener = next
    },
    async close() {
      const sweep = setInterval(() => {
        server.closeIdleConnections()
      }, 50)
      const deadline = setTimeout(() => {
        server.closeAllConnections()
      }, SHUTDOWN_DEADLINE_MS)
      await once(server.close(), 'close')
      clearInterval(sweep)
      clearTimeout(deadline)
    },
  }
}
