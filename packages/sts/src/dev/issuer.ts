import { randomBytes } from 'node:crypto'
import type { RequestListener } from 'node:http'
import Provider, { type Configuration } from 'oidc-provider'
import type { AuditEvent } from '../audit/event.js'
import { readForm } from '../http/form.js'
import { generatePrivateKey } from '../keys/private-key.js'
import { MemoryAdapter } from './memory-adapter.js'
import { DEV_CLIENT, redirectUriOf } from './sign-in.js'

export interface IssuerOptions {
  readonly issuer: string
  /** Every scope that a sample user can be given. */
  readonly scopes: readonly string[]
  readonly record: (event: AuditEvent) => Promise<void>
}

const HOUR = 3600
const SIGN_IN_PAGE = `<!doctype html><html lang="en"><title>Procura development sign-in</title>
<form method="post"><label>Sign in as <input name="user" value="alice" required></label>
<button>Sign in</button></form><p>Any name works, and there is no password.</p></html>`

/** The built-in issuer as `dev` runs it: a real OpenID provider at which anyone can sign in. */
export async function createDevelopmentIssuer(options: IssuerOptions): Promise<RequestListener> {
  const provider = new Provider(options.issuer, await configurationOf(options))
  provider.use(async (context, next: () => Promise<void>) => {
    if (!context.path.startsWith('/sign-in/')) return next()
    const { params } = await provider.interactionDetails(context.req, context.res)
    if (context.method !== 'POST') {
      context.body = SIGN_IN_PAGE
      return
    }
    const accountId = (await readForm(context.req)).required('user')
    const grant = new provider.Grant({ accountId, clientId: DEV_CLIENT })
    grant.addOIDCScope('openid')
    grant.addResourceScope(String(params.resource), options.scopes.join(' '))
    const result = { login: { accountId }, consent: { grantId: await grant.save() } }
    context.status = 303
    context.redirect(await provider.interactionResult(context.req, context.res, result))
  })
  const handle = provider.callback()
  return (request, response) => void handle(request, response)
}

async function configurationOf({ issuer, scopes, record }: IssuerOptions): Promise<Configuration> {
  const { kid, key } = await generatePrivateKey('RS256')
  return {
    adapter: MemoryAdapter,
    jwks: { keys: [{ ...key.export({ format: 'jwk' }), kid }] },
    cookies: { keys: [randomBytes(32).toString('base64url')] },
    clients: [
      {
        client_id: DEV_CLIENT,
        application_type: 'native',
        token_endpoint_auth_method: 'none',
        redirect_uris: [redirectUriOf(issuer)],
      },
    ],
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub }) }),
    interactions: { url: (_context, { uid }) => `${issuer}/sign-in/${uid}` },
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      resourceIndicators: {
        useGrantedResource: () => true,
        getResourceServerInfo: (_context, audience) => ({
          audience,
          scope: scopes.join(' '),
          accessTokenFormat: 'jwt',
        }),
      },
    },
    // This runs before a token is signed, so nothing is issued unless its record is committed.
    async extraTokenClaims(_context, token) {
      const principal = 'accountId' in token ? token.accountId : undefined
      const { jti, aud: target, scope } = token
      await record({
        type: 'issuer.token',
        outcome: 'issued',
        issuer,
        principal,
        target,
        scope,
        jti,
      })
      return { email: `${principal}@example.org` }
    },
    ttl: { AccessToken: HOUR, IdToken: HOUR, Interaction: HOUR, Session: HOUR, Grant: HOUR },
    clientBasedCORS: () => false,
    renderError(context, error) {
      context.body = error
    },
  }
}
