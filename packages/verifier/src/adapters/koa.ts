import type { Middleware, ParameterizedContext } from 'koa'
import type { Delegation } from '../delegation.js'
import { protection, type Protection, type ProtectOptions } from './guard.js'
import { whenClosed } from './request-end.js'

export type { ProtectOptions }

export interface DelegationState {
  delegation: Delegation
}

type Context = ParameterizedContext<DelegationState>

/** Koa middleware that sets `context.state.delegation`, or answers the refusal. */
export function protect(options: ProtectOptions): Protection<Middleware<DelegationState>, Context> {
  return protection<Middleware<DelegationState>, Context>(
    options,
    (guard, requirementsOf) => async (context, next) => {
      const { method, originalUrl, headers } = context
      const outcome = await guard.admit(
        method,
        originalUrl,
        headers.authorization,
        requirementsOf(context),
      )
      if ('status' in outcome) {
        context.status = outcome.status
        context.set(outcome.headers)
        context.body = outcome.body
        return
      }
      context.state.delegation = outcome.delegation
      await outcome.proceed(next, whenClosed(context.res))
    },
  )
}
