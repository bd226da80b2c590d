// The demo's agents and tool: real HTTP servers, written with the libraries as a user would.
import { createAgent, ExchangeRefusedError, type Agent } from '@procura/agent'
import type { Delegation } from '@procura/verifier'
import { bearerToken } from '@procura/verifier/internals'
import { protect, type DelegationState } from '@procura/verifier/koa'
import Koa, { type Middleware } from 'koa'
import { DevClient } from '../dev/client.js'
import { MAILER, RESEARCHER, SEARCH, SUPERVISOR } from '../dev/sample-registry.js'
import type { DevStack } from '../dev/stack.js'
import { listen } from '../http/server.js'

export interface Cast {
  readonly agents: Readonly<Record<'supervisor' | 'researcher' | 'mailer', Agent>>
  readonly supervisorUrl: string
  readonly searchUrl: string
  readonly close: () => Promise<void>
}

export type OnArrival = (token: string, delegation: Delegation) => void
type Step = Middleware<DelegationState>

export async function startCast({ issuer, port }: DevStack, onArrival: OnArrival): Promise<Cast> {
  const stops: (() => Promise<void>)[] = []
  async function serve(...steps: Step[]): Promise<string> {
    const server = await listen('127.0.0.1', 0)
    const handle = steps.reduce((app, step) => app.use(step), new Koa<DelegationState>()).callback()
    server.serve((request, response) => void handle(request, response))
    stops.push(server.close)
    return `http://127.0.0.1:${server.port}`
  }
  const agentFor = (id: string, targets: Record<string, string> = {}): Agent =>
    createAgent({ issuer, targets, credential: () => new DevClient(port).svid(id) })
  const report: Step = (context, next) => {
    onArrival(bearerToken(context.get('authorization')) ?? '', context.state.delegation)
    return next()
  }
  const scopes = ['search:read']

  const searchUrl = await serve(
    protect({ issuer, audience: SEARCH, callers: [RESEARCHER], scopes }),
    report,
    (context) => {
      context.body = `searching on behalf of ${context.state.delegation.principal}`
    },
  )

  const researcher = agentFor(RESEARCHER, { [searchUrl]: SEARCH })
  const researcherUrl = await serve(
    protect({ issuer, audience: RESEARCHER, callers: [SUPERVISOR], scopes, agent: researcher }),
    report,
    async (context) => void (context.body = await researcher.fetch(searchUrl)),
  )

  // The user's token is not one of ours, so the supervisor leaves checking it to the exchange.
  const supervisor = agentFor(SUPERVISOR, { [researcherUrl]: RESEARCHER })
  const supervisorUrl = await serve(async (context) => {
    const userToken = bearerToken(context.get('authorization')) ?? ''
    context.body = await supervisor.actFor(userToken, () => supervisor.fetch(researcherUrl))
  })

  return {
    agents: { supervisor, researcher, mailer: agentFor(MAILER) },
    supervisorUrl,
    searchUrl,
    async close() {
      for (const stop of stops) await stop()
    },
  }
}

export function call(url: string, token: string): Promise<Response> {
  return fetch(url, { headers: { authorization: `Bearer ${token}` } })
}

/** How the STS refuses an agent that asks for a token for the search tool. */
export async function refusalOf(agent: Agent, token: string, scopes?: string[]): Promise<string> {
  const outcome: unknown = await agent
    .actFor(token, () => agent.token(SEARCH, scopes && { scopes }))
    .catch((error: unknown) => error)
  if (outcome instanceof ExchangeRefusedError) return `${outcome.status} ${outcome.message}`
  throw new Error('an exchange that should have been refused was not', {
    cause: outcome instanceof Error ? outcome : undefined,
  })
}
