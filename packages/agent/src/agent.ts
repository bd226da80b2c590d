import { AsyncLocalStorage } from 'node:async_hooks'
import { createActingFetch, type ActingFetch } from './acting-fetch.js'
import { credentialSource } from './credential-sources.js'
import { AgentError } from './errors.js'
import { exchange, type ExchangedToken } from './exchange.js'
import { Identity } from './identity.js'
import { wishOf, type Narrowing } from './narrowing.js'
import { checkOptions, type AgentOptions } from './options.js'
import { audienceFinder } from './targets.js'
import { TokenCache } from './token-cache.js'

export interface Agent {
  /**
   * Runs `work`, and all that it awaits, on behalf of whoever `token` speaks for. The token is not
   * checked here: the STS does that at each exchange, and an adapter before calling this.
   */
  readonly actFor: <T>(token: string, work: () => T) => T
  /** `fetch`, acting for the current user. */
  readonly fetch: ActingFetch
  /** A token for the current user, for calls that `fetch` cannot make. */
  readonly token: (audience: string, narrowing?: Narrowing) => Promise<ExchangedToken>
  /** Delegates to another agent in this process, which acts for the user within `work`. */
  readonly handOff: <T>(next: Agent, work: () => T, narrowing?: Narrowing) => Promise<Awaited<T>>
  /** This agent's SPIFFE ID. It fetches the credential, so mistakes show early if it is called at start. */
  readonly identify: () => Promise<string>
  readonly close: () => void
}

/**
 * @example
 * const agent = createAgent({
 *   issuer: 'https://sts.example.org',
 *   targets: { 'https://search.internal': 'spiffe://example.org/tool/search' },
 * })
 * await agent.actFor(incomingToken, () => agent.fetch('https://search.internal/?q=procura'))
 */
export function createAgent(options: AgentOptions): Agent {
  checkOptions(options)
  const { issuer, timeoutMs = 5000, cacheSize = 2000, now = () => Date.now() } = options
  const fetch = options.fetch ?? globalThis.fetch
  const source = credentialSource(options)
  const identity = new Identity(source, options.id, now)
  const connection = { issuer, identity, timeoutMs, fetch, now }
  const tokens = new TokenCache(
    cacheSize,
    (subject, wish) => exchange(connection, subject, wish),
    now,
  )
  // Each agent has its own, so none in this process can pick up a token that was sent to another.
  const incoming = new AsyncLocalStorage<string | undefined>()

  function subjectToken(): string {
    const token = incoming.getStore()
    if (token) return token
    throw new AgentError(
      'no_delegation',
      'there is no user to act for; call this within actFor, or give the agent to protect',
    )
  }

  const token: Agent['token'] = async (audience, narrowing) =>
    tokens.get(subjectToken(), wishOf(audience, narrowing))

  return {
    actFor: (subject, work) => incoming.run(subject, work),
    fetch: createActingFetch({
      subjectToken,
      audienceOf: audienceFinder(options.targets ?? {}),
      tokens,
      fetch,
    }),
    token,
    async handOff<T>(next: Agent, work: () => T, narrowing?: Narrowing): Promise<Awaited<T>> {
      const { accessToken } = await token(await next.identify(), narrowing)
      // This agent stands aside, or the next one's code could use its wider rights by mistake.
      return await incoming.run(undefined, () => next.actFor(accessToken, work))
    },
    async identify() {
      const { id } = await identity.credential()
      if (id !== undefined) return id
      throw new AgentError('no_identity', "the agent's credential is not an SVID, so set its id")
    },
    close() {
      tokens.clear()
      source.close?.()
    },
  }
}
