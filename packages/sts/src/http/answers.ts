import { randomUUID } from 'node:crypto'
import { describeError } from '@procura/verifier/internals'
import type { Middleware } from 'koa'
import type { Logger } from '../log.js'
import { Refusal } from '../refusal.js'
import type { RequestState } from './context.js'

// RFC 6749 §5.2 allows printable ASCII without double quote or backslash.
const NOT_IN_DESCRIPTIONS = /[^\x20\x21\x23-\x5b\x5d-\x7e]/g

/** Gives every answer a request id, and every failure the same shape. */
export function uniformAnswers(log: Logger): Middleware<RequestState> {
  return async (context, next) => {
    const requestId = (context.state.requestId = randomUUID())
    context.set('X-Request-Id', requestId)
    context.set('Cache-Control', 'no-store')
    try {
      await next()
      if (context.status === 404) throw new Refusal('not_found', 'there is nothing at this path')
      if (context.status === 405 || context.status === 501) {
        throw new Refusal('method_not_allowed', `use ${context.response.get('Allow')}`)
      }
    } catch (error) {
      const { status, error: code, reason, message } = Refusal.from(error)
      if (!(error instanceof Refusal)) {
        log.error(
          { request_id: requestId, cause: describeError(Refusal.from(error)) },
          'request failed',
        )
      }
      context.status = status
      if (status === 503) context.set('Retry-After', '1')
      // The rest of an oversized body is never read, so the connection cannot be used again.
      if (status === 413) context.set('Connection', 'close')
      context.body = {
        error: code,
        error_description: message.replace(NOT_IN_DESCRIPTIONS, '?'),
        reason,
        request_id: requestId,
      }
    }
  }
}
