// oidc-provider with a custom grant. It has no SVID client authentication, so agents are public
// clients and the grant checks the SVID. Tokens are signed with jose, not through its models.
import { randomUUID } from 'node:crypto'
import type { RequestListener } from 'node:http'
import Provider, { errors } from 'oidc-provider'
import { EXCHANGE_GRANT, WORKLOADS } from '../scenario.js'
import { JWKS_PATH, type PeerConfig } from './config.js'
import { ISSUED_TOKEN_TYPE, Refused, type Rules } from './rules.js'

const PARAMETERS = [
  'subject_token',
  'subject_token_type',
  'actor_token',
  'actor_token_type',
  'audience',
  'scope',
] as const
type Parameters = Partial<Record<(typeof PARAMETERS)[number], string>>

export function createListener({ issuer, privateJwk }: PeerConfig, rules: Rules): RequestListener {
  const provider = new Provider(issuer, {
    jwks: { keys: [privateJwk] },
    cookies: { keys: [randomUUID()] },
    routes: { jwks: JWKS_PATH },
    features: { devInteractions: { enabled: false } },
    clients: WORKLOADS.map(({ id }) => ({
      client_id: id,
      token_endpoint_auth_method: 'none',
      id_token_signed_response_alg: 'ES256',
      grant_types: [EXCHANGE_GRANT],
      response_types: [],
    })),
  })

  provider.registerGrantType<Parameters>(
    EXCHANGE_GRANT,
    async (context) => {
      const { client, params } = context.oidc
      const claims = await rules
        .decide({
          subjectToken: params.subject_token,
          actorToken: params.actor_token,
          audience: params.audience,
          scopes: params.scope?.split(' ') ?? [],
        })
        .catch(asProviderError)
      if (claims.client_id !== client.clientId) throw new errors.InvalidClientAuth('not its SVID')
      context.body = {
        access_token: await rules.sign(claims),
        issued_token_type: ISSUED_TOKEN_TYPE,
        token_type: 'Bearer',
        expires_in: claims.exp - claims.iat,
        scope: claims.scope,
      }
    },
    PARAMETERS,
  )
  provider.on('server_error', (_context, error) => console.error(error))
  const handle = provider.callback()
  return (request, response) => void handle(request, response)
}

function asProviderError(error: unknown): never {
  if (!(error instanceof Refused)) throw error
  throw new errors.CustomOIDCProviderError(error.code, error.message)
}
