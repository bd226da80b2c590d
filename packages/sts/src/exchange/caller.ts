import type { JwtSvid } from '@procura/spiffe'
import { VerificationError, type VerificationCode } from '@procura/verifier'
import { Refusal, unavailable } from '../refusal.js'
import type { Registry } from '../registry/registry.js'
import type { Tenant } from '../tenants/tenant.js'
import type { Credentials } from './request.js'

/** Failures that would show a stranger which trust domains and keys the registry has. */
const REVEALING: readonly VerificationCode[] = ['unknown_key', 'wrong_algorithm', 'bad_signature']

/** The workload that is calling. With no SVID there is no exchange, so no actor can be left out. */
export async function authenticateCaller(
  { actorToken, clientAssertion, clientId }: Credentials,
  tenant: Tenant,
  registry: Registry,
): Promise<JwtSvid> {
  const client =
    clientAssertion && (await validate('client_assertion', clientAssertion, tenant, registry))
  const actor = actorToken && (await validate('actor_token', actorToken, tenant, registry))
  const caller = client || actor
  if (!caller) {
    throw new Refusal(
      'malformed_request',
      "send the caller's JWT-SVID as actor_token or client_assertion",
    )
  }
  if (actor && actor.id !== caller.id) {
    throw new Refusal(
      'actor_invalid',
      'actor_token and client_assertion must name the same workload',
    )
  }
  if (clientId !== undefined && clientId !== caller.id) {
    throw new Refusal('client_invalid', `client_id must be left out, or be ${caller.id}`)
  }
  return caller
}

async function validate(
  parameter: 'actor_token' | 'client_assertion',
  token: string,
  tenant: Tenant,
  { trustDomains, settings }: Registry,
): Promise<JwtSvid> {
  try {
    return await tenant.validateSvid(token, {
      audience: tenant.issuer,
      bundleOf(name) {
        const domain = trustDomains.get(name)
        return domain && !domain.disabled ? tenant.trustedKeys.at(domain.keys) : undefined
      },
      nowMs: tenant.now(),
      leewaySeconds: settings.leewaySeconds,
    })
  } catch (error) {
    if (!(error instanceof VerificationError)) throw error
    if (error.code === 'keys_unavailable') throw unavailable(error)
    const reason = parameter === 'actor_token' ? 'actor_invalid' : 'client_invalid'
    throw REVEALING.includes(error.code)
      ? new Refusal(reason, `${parameter} is not a JWT-SVID that this service trusts`, error)
      : new Refusal(reason, `${parameter} is not a valid JWT-SVID: ${error.message}`)
  }
}
