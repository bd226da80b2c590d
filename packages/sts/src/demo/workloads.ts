// The demo's agents and tool: real HTTP servers, each knowing only its own SVID and the STS's URL.
import { createVerifier, VerificationError, type Delegation } from '@procura/verifier'
import { DevClient } from '../dev/client.js'
import { RESEARCHER, SEARCH, SUPERVISOR } from '../dev/sample-registry.js'
import type { DevStack } from '../dev/stack.js'
import { JWT_TYPE, TOKEN_EXCHANGE_GRANT } from '../exchange/names.js'
import { listen } from '../http/server.js'

export interface Answer {
  readonly status: number
  readonly body: Readonly<Record<string, string | undefined>>
}

export interface Cast {
  readonly supervisorUrl: string
  readonly searchUrl: string
  readonly close: () => Promise<void>
}

export type OnArrival = (workload: string, token: string, delegation: Delegation) => void

export async function exchange(
  sts: DevStack,
  actor: string,
  subjectToken: string,
  parameters: Readonly<Record<string, string>>,
): Promise<Answer> {
  const body = new URLSearchParams({
    grant_type: TOKEN_EXCHANGE_GRANT,
    subject_token: subjectToken,
    subject_token_type: JWT_TYPE,
    actor_token: await new DevClient(sts.port).svid(actor),
    actor_token_type: JWT_TYPE,
    ...parameters,
  })
  return answerOf(await fetch(`${sts.issuer}/token`, { method: 'POST', body }))
}

export async function call(url: string, token: string): Promise<Answer> {
  return answerOf(await fetch(url, { headers: { authorization: `Bearer ${token}` } }))
}

export async function startCast(sts: DevStack, onArrival: OnArrival): Promise<Cast> {
  const stops: (() => Promise<void> | void)[] = []

  async function start(handle: (token: string) => Promise<Answer>): Promise<string> {
    const server = await listen('127.0.0.1', 0)
    stops.push(server.close)
    server.serve((request, response) => {
      void handle(request.headers.authorization?.replace('Bearer ', '') ?? '')
        .catch(refusalOf)
        .then(({ status, body }) => response.writeHead(status).end(JSON.stringify(body)))
    })
    return `http://127.0.0.1:${server.port}`
  }

  function guard(audience: string, caller: string): (token: string) => Promise<Delegation> {
    const verifier = createVerifier({ issuer: sts.issuer, audience, callers: [caller] })
    stops.push(verifier.close)
    return async (token) => {
      const delegation = await verifier.verify(token, { scopes: ['search:read'] })
      onArrival(audience, token, delegation)
      return delegation
    }
  }

  async function delegate(
    actor: string,
    token: string,
    audience: string,
    url: string,
  ): Promise<Answer> {
    const answer = await exchange(sts, actor, token, { audience })
    return answer.body.access_token === undefined ? answer : call(url, answer.body.access_token)
  }

  const admitToSearch = guard(SEARCH, RESEARCHER)
  const searchUrl = await start(async (token) => {
    const { principal } = await admitToSearch(token)
    return { status: 200, body: { result: `searching on behalf of ${principal}` } }
  })
  const admitToResearcher = guard(RESEARCHER, SUPERVISOR)
  const researcherUrl = await start(async (token) => {
    await admitToResearcher(token)
    return delegate(RESEARCHER, token, SEARCH, searchUrl)
  })
  const supervisorUrl = await start((token) =>
    delegate(SUPERVISOR, token, RESEARCHER, researcherUrl),
  )

  return {
    supervisorUrl,
    searchUrl,
    async close() {
      for (const stop of stops) await stop()
    },
  }
}

async function answerOf(response: Response): Promise<Answer> {
  return { status: response.status, body: (await response.json()) as Answer['body'] }
}

function refusalOf(error: unknown): Answer {
  return error instanceof VerificationError
    ? { status: error.status, body: { error: error.code, error_description: error.message } }
    : { status: 500, body: { error: 'server_error', error_description: String(error) } }
}
