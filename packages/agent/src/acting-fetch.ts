import type { ExchangedToken } from './exchange.js'
import { wishOf, type Narrowing } from './narrowing.js'
import type { TokenCache } from './token-cache.js'

export interface ActingInit extends RequestInit {
  /** Asks for less than the agent could have, for this call only. */
  readonly narrow?: Narrowing
}

export type ActingFetch = (input: string | URL | Request, init?: ActingInit) => Promise<Response>

interface Parts {
  readonly subjectToken: () => string
  readonly audienceOf: (url: URL) => string
  readonly tokens: TokenCache
  readonly fetch: typeof fetch
}

/**
 * `fetch`, with a token for the current user and this URL's audience. On a redirect to another
 * origin, `fetch` itself drops the Authorization header (Fetch Standard, "HTTP-redirect fetch").
 */
export function createActingFetch({ subjectToken, audienceOf, tokens, fetch }: Parts): ActingFetch {
  return async (input, init = {}) => {
    const subject = subjectToken()
    const request = input instanceof Request ? input : undefined
    // Parsed once, so that the caller cannot change a URL object between the exchange and the call.
    const url = new URL(input instanceof Request ? input.url : input)
    const wish = wishOf(audienceOf(url), init.narrow)
    const signal = init.signal ?? request?.signal
    const givenHeaders = init.headers ?? request?.headers

    async function send(token: ExchangedToken): Promise<Response> {
      const headers = givenHeaders ? Object.fromEntries(new Headers(givenHeaders)) : {}
      headers.authorization = `Bearer ${token.accessToken}`
      const response = await fetch(request ?? url.href, { ...init, headers })
      if (response.status === 401) tokens.forget(subject, wish, token)
      return response
    }

    const token = tokens.get(subject, wish)
    if (token instanceof Promise) return send(await unlessAborted(token, signal))
    const response = await send(token)
    // The kept token may have gone bad. Only a call that changes nothing is ever sent twice.
    const method = (init.method ?? request?.method ?? 'GET').toUpperCase()
    if (response.status !== 401 || (method !== 'GET' && method !== 'HEAD')) return response
    await response.body?.cancel()
    return send(await unlessAborted(Promise.resolve(tokens.get(subject, wish)), signal))
  }
}

/** Stops waiting, but lets the exchange go on, as other calls may be sharing it. */
function unlessAborted<T>(pending: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (signal === undefined) return pending
  return new Promise((resolve, reject) => {
    signal.throwIfAborted()
    const abort = (): void => reject(signal.reason as Error)
    signal.addEventListener('abort', abort, { once: true })
    pending.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
