import { randomUUID } from 'node:crypto'
import { describeError } from '@procura/verifier/internals'
import type { Middleware, ParameterizedContext } from 'koa'
import { RefusalBudget } from '../audit/refusal-budget.js'
import type { Logger } from '../log.js'
import { Refusal } from '../refusal.js'
import type { RequestState } from './context.js'

/** Gives every answer a request id, and every failure the same shape. */
export function uniformAnswers(log: Logger): Middleware<RequestState> {
  // In an outage every request fails, and their log lines must not fill the disk.
  const logBudget = new RefusalBudget(Date.now)
  return async (context, next) => {
    const requestId = (context.state.requestId = randomUUID())
    context.set('X-Request-Id', requestId)
    context.set('Cache-Control', 'no-store')
    try {
      requireParsableTarget(context)
      await next()
      if (context.body === undefined || context.status >= 400) throw unanswered(context)
    } catch (error) {
      const refusal = Refusal.from(error)
      const { status } = refusal
      if (status >= 500 && logBudget.spend()) {
        log.error({ request_id: requestId, cause: describeError(refusal) }, 'request failed')
      }
      context.status = status
      if (status === 503) context.set('Retry-After', '1')
      // The rest of an oversized body is never read, so the connection cannot be used again.
      if (status === 413) context.set('Connection', 'close')
      context.body = { ...refusal.body(), request_id: requestId }
    }
  }
}

function requireParsableTarget(context: ParameterizedContext): string {
  try {
    return context.path
  } catch {
    throw new Refusal('malformed_request', 'the request target is not a URL')
  }
}

function unanswered({ response }: ParameterizedContext): Refusal {
  const allowed = response.get('Allow')
  return allowed
    ? new Refusal('method_not_allowed', `use ${allowed}`)
    : new Refusal('not_found', 'there is nothing at this path')
}
