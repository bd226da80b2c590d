import type { ServerResponse } from 'node:http'
import { jsonReply, type Reply } from '@procura/verifier/internals'
import { Refusal } from '../refusal.js'

export function send(response: ServerResponse, { status, headers, body }: Reply): void {
  response.writeHead(status, { ...headers, 'Content-Length': Buffer.byteLength(body) }).end(body)
}

export function sendFailure(response: ServerResponse, error: unknown): void {
  const refusal = Refusal.from(error)
  if (refusal.status === 500) console.error(refusal.cause)
  // The body may be unread, so the connection cannot be used again.
  send(response, jsonReply(refusal.status, refusal.body(), { Connection: 'close' }))
}
