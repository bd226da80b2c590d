import { AsyncLocalStorage } from 'node:async_hooks'
import { isText } from '@procura/chain'
import { AgentError } from './errors.js'

export interface ActingPeriod {
  /** Acting ends when this settles, and not when the work's own promise does. */
  readonly until?: Promise<unknown>
}

/**
 * The token of the user that one agent is acting for, carried along async calls.
 *
 * A pooled connection runs its callbacks in the context of whichever request opened it, so the
 * token is withdrawn when its work ends. Such a callback then fails, and cannot act as that user.
 */
export class CurrentUser {
  readonly #storage = new AsyncLocalStorage<{ token: string | undefined } | undefined>()

  token(): string {
    const acting = this.#storage.getStore()
    if (acting?.token !== undefined) return acting.token
    throw new AgentError(
      'no_delegation',
      acting
        ? 'the work for this user has ended; use pin() for callbacks, streams and background jobs'
        : 'there is no user to act for; call this within actFor, or give the agent to protect',
    )
  }

  actFor<T>(token: string, work: () => T, { until }: ActingPeriod = {}): T {
    if (typeof token !== 'string') throw new TypeError('actFor takes the token as a string')
    const acting = { token: isText(token) ? token : undefined }
    const end = (): void => (acting.token = undefined)
    return this.#storage.run(acting.token === undefined ? undefined : acting, () => {
      if (until === undefined) return endingAfter(work(), end)
      until.then(end, end)
      return work()
    })
  }

  /** Runs `work` with no user at all. */
  standAside<T>(work: () => T): T {
    return this.#storage.run(undefined, work)
  }
}

/** Work that returns neither a promise nor a generator gives no sign of its end, and has none. */
function endingAfter<T>(result: T, end: () => void): T {
  if (isAsyncGenerator(result)) return inThisContext(result, end) as T
  if (!(result instanceof Promise)) return result
  return result.then(
    (value: unknown) => {
      if (isAsyncGenerator(value)) return inThisContext(value, end)
      // A stream such as LangGraph's goes on working after it is returned.
      if (!(Symbol.asyncIterator in Object(value))) end()
      return value
    },
    (error: unknown) => {
      end()
      throw error
    },
  ) as T
}

function isAsyncGenerator(value: unknown): value is AsyncGenerator {
  return (
    (value as Partial<Record<symbol, unknown>> | undefined)?.[Symbol.toStringTag] ===
    'AsyncGenerator'
  )
}

/** Left alone, a generator's body runs as whoever asks for its next value. */
function inThisContext(generator: AsyncGenerator, end: () => void): AsyncGenerator {
  const run = AsyncLocalStorage.snapshot()
  const bound: AsyncIterableIterator<unknown> = {
    next: (value: unknown) => run(() => generator.next(value)),
    return: (value: unknown) => run(() => generator.return(value)),
    throw: (error: unknown) => run(() => generator.throw(error)),
    [Symbol.asyncIterator]: () => bound,
  }
  return (async function* (): AsyncGenerator {
    try {
      return (yield* bound) as unknown
    } finally {
      end()
    }
  })()
}
