// @jmondi/oauth2-server with its own exchange grant. It brings no HTTP layer, so it gets the
// lightest one, bare node:http. Its JWT service has no ES256, so jose stands behind that interface.
import type { IncomingMessage, RequestListener } from 'node:http'
import { parse } from 'node:querystring'
import {
  AuthorizationServer,
  DateInterval,
  OAuthException,
  type ExtraAccessTokenFields,
  type JwtInterface,
  type OAuthClient,
  type OAuthClientRepository,
  type OAuthScopeRepository,
  type OAuthTokenRepository,
  type OAuthUser,
} from '@jmondi/oauth2-server'
import type { JWTPayload } from 'jose'
import { EXCHANGE_GRANT, LIFETIME_SECONDS, WORKLOADS } from '../scenario.js'
import { JWKS_PATH, type PeerConfig } from './config.js'
import { ISSUED_TOKEN_TYPE, Refused, type Claims, type Rules } from './rules.js'

const CLIENTS = WORKLOADS.map(({ id, scopes }): OAuthClient => ({
  id,
  name: id,
  redirectUris: [],
  allowedGrants: [EXCHANGE_GRANT],
  scopes: scopes.map((name) => ({ name })),
}))

/** The user is the only value that the grant carries from its callback to the repositories. */
const claimsOf = (user: OAuthUser | null | undefined): Claims => user?.claims as Claims

function unused(): never {
  throw new Error('the exchange grant does not call this')
}

const clients: OAuthClientRepository = {
  getByIdentifier(id) {
    const client = CLIENTS.find((candidate) => candidate.id === id)
    return client ? Promise.resolve(client) : Promise.reject(OAuthException.invalidClient())
  },
  isClientValid: (grant, client) => Promise.resolve(client.allowedGrants.includes(grant)),
}

const scopes: OAuthScopeRepository = {
  getAllByIdentifiers: (names) => Promise.resolve(names.map((name) => ({ name }))),
  finalize: (granted) => Promise.resolve(granted),
}

const tokens: OAuthTokenRepository = {
  issueToken(client, granted, user) {
    const { jti, client_id: caller } = claimsOf(user)
    if (caller !== client.id) return Promise.reject(OAuthException.invalidClient('not its SVID'))
    const token = { accessToken: jti, accessTokenExpiresAt: new Date(), scopes: granted }
    return Promise.resolve({ ...token, client, user })
  },
  // The grant has just overwritten the expiry with its fixed lifetime; only here can it be capped.
  persist(token) {
    token.accessTokenExpiresAt = new Date(claimsOf(token.user).exp * 1000)
    return Promise.resolve()
  },
  issueRefreshToken: unused,
  revoke: unused,
  isRefreshTokenRevoked: unused,
  getByRefreshToken: unused,
}

function createAuthorizationServer(issuer: string, rules: Rules): AuthorizationServer {
  const jwt: JwtInterface = {
    sign: (payload) => rules.sign(payload as JWTPayload),
    // Its type has no room for a nested claim such as `act`, but it passes one through.
    extraTokenFields: ({ user }) => claimsOf(user) as unknown as ExtraAccessTokenFields,
    verify: unused,
    decode: unused,
  }
  const server = new AuthorizationServer(clients, tokens, scopes, jwt, { issuer })
  server.enableGrantType(
    {
      grant: EXCHANGE_GRANT,
      async processTokenExchange({ subjectToken, actorToken, audience, scopes: asked }) {
        const names = asked.map(({ name }) => name)
        const claims = await rules.decide({ subjectToken, actorToken, audience, scopes: names })
        return { id: claims.sub, claims }
      },
    },
    new DateInterval(`${LIFETIME_SECONDS}s`),
  )
  return server
}

export function createListener({ issuer, publicJwk }: PeerConfig, rules: Rules): RequestListener {
  const server = createAuthorizationServer(issuer, rules)

  async function answer(request: IncomingMessage): Promise<[status: number, body: object]> {
    if (request.url === JWKS_PATH) return [200, { keys: [publicJwk] }]
    try {
      const { status, body } = await server.respondToAccessTokenRequest({
        headers: request.headers,
        query: {},
        body: parse(await bodyOf(request)),
      })
      return [status, { ...body, issued_token_type: ISSUED_TOKEN_TYPE }]
    } catch (error) {
      if (error instanceof Refused) return [400, { error: error.code }]
      if (error instanceof OAuthException) return [error.status, { error: error.errorType }]
      console.error(error)
      return [500, { error: 'server_error' }]
    }
  }

  return (request, response) => {
    void answer(request).then(([status, body]) => {
      response.statusCode = status
      response.setHeader('Content-Type', 'application/json').setHeader('Cache-Control', 'no-store')
      response.end(JSON.stringify(body))
    })
  }
}

/** With events, which cost less than iterating over the stream. */
function bodyOf(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    let body = ''
    request.on('data', (chunk: Buffer) => (body += chunk.toString('latin1')))
    request.on('end', () => resolve(body)).on('error', reject)
  })
}
