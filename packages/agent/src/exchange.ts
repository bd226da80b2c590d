// The one call to the STS, and what may be tried again.
import { setTimeout as sleep } from 'node:timers/promises'
import { isJsonObject, isText, JWT_TYPE, TOKEN_EXCHANGE_GRANT } from '@procura/chain'
import { describeError, type Clock } from '@procura/verifier/internals'
import { AgentError, ExchangeRefusedError } from './errors.js'
import type { Identity } from './identity.js'

export interface ExchangedToken {
  /** Not enumerable, so that saving or logging this object does not give it away. */
  readonly accessToken: string
  readonly scopes: readonly string[]
  /** Milliseconds since the epoch, by this process's clock. */
  readonly expiresAt: number
}

export interface Connection {
  readonly issuer: string
  readonly identity: Identity
  readonly timeoutMs: number
  readonly fetch: typeof fetch
  readonly now: Clock
}

const ATTEMPTS = 3
const FIRST_PAUSE_MS = 200
const LONGEST_PAUSE_MS = 2000

/** No answer, or one that was not a decision. Asking again is safe, as an exchange uses nothing up. */
class NoDecision extends Error {
  readonly retryAfterMs: number

  constructor(message: string, retryAfterMs = 0) {
    super(message)
    this.retryAfterMs = retryAfterMs
  }
}

/** A refusal is final, except that one of the agent's own credential earns a fresh credential. */
export async function exchange(
  connection: Connection,
  subjectToken: string,
  wish: string,
): Promise<ExchangedToken> {
  const { identity } = connection
  for (let attempt = 1; ; attempt++) {
    const credential = await identity.credential()
    try {
      return await post(connection, subjectToken, credential.token, wish)
    } catch (error) {
      if (error instanceof ExchangeRefusedError) {
        if (error.reason !== 'actor_invalid' || attempt === ATTEMPTS) throw error
        identity.distrust(credential)
        if ((await identity.credential()).token === credential.token) throw error
        continue
      }
      const asked = error instanceof NoDecision ? error.retryAfterMs : 0
      if (attempt === ATTEMPTS || asked > LONGEST_PAUSE_MS) {
        throw new AgentError(
          'sts_unavailable',
          `${connection.issuer} gave no decision: ${describeError(error)}`,
        )
      }
      await sleep(asked + FIRST_PAUSE_MS * 2 ** attempt * Math.random())
    }
  }
}

async function post(
  { issuer, timeoutMs, fetch, now }: Connection,
  subjectToken: string,
  actorToken: string,
  wish: string,
): Promise<ExchangedToken> {
  const tokens = new URLSearchParams({
    grant_type: TOKEN_EXCHANGE_GRANT,
    subject_token: subjectToken,
    subject_token_type: JWT_TYPE,
    actor_token: actorToken,
    actor_token_type: JWT_TYPE,
  })
  // The STS counts from the start of the second, and does so before it answers.
  const countedFrom = now() - 1000
  const response = await fetch(`${issuer}/token`, {
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: `${tokens.toString()}&${wish}`,
    // Following one would repeat both tokens to wherever it points.
    redirect: 'manual',
    signal: AbortSignal.timeout(timeoutMs),
  })
  const json: unknown = await response.json().catch(() => undefined)
  const body = isJsonObject(json) ? json : {}
  const { status } = response
  const text = (name: string): string | undefined => (isText(body[name]) ? body[name] : undefined)

  const accessToken = text('access_token')
  if (status === 200 && accessToken !== undefined && typeof body.expires_in === 'number') {
    const scopes = Object.freeze(text('scope')?.split(' ') ?? [])
    const token = { accessToken, scopes, expiresAt: countedFrom + body.expires_in * 1000 }
    return Object.freeze(Object.defineProperty(token, 'accessToken', { enumerable: false }))
  }
  const [error, description = 'no description'] = [text('error'), text('error_description')]
  const requestId = text('request_id')
  if (error !== undefined && status >= 400 && status < 500 && status !== 429) {
    throw new ExchangeRefusedError({
      status,
      error,
      description,
      reason: text('reason'),
      requestId,
    })
  }
  const retryAfterMs = (Number(response.headers.get('retry-after')) || 0) * 1000
  throw new NoDecision(`HTTP ${status}${requestId ? ` to request ${requestId}` : ''}`, retryAfterMs)
}
