import assert from 'node:assert/strict'
import { TRUST_DOMAIN } from '../cast.js'
import type { SigningKey } from '../jwt.js'
import { print } from '../report.js'
import { invalidTokens } from '../verify/same-checks.js'
import { createMinter, newClaims } from '../verify/tokens.js'
import type { Route } from './route.js'

/** A route is timed only after it has accepted a good token, so has its keys, and refused these. */
export async function requireSameChecks(
  route: Route,
  key: SigningKey,
  issuer: string,
): Promise<void> {
  async function expect(statuses: number[], name: string, token?: string): Promise<void> {
    const { status, body } = await route.ask(token)
    assert.ok(statuses.includes(status), `${route.id} answered ${name} with ${status} ${body}`)
  }

  const mint = createMinter(key, issuer)
  const good = mint()
  await expect([200], 'a good token', good)
  const faults = {
    'a missing token': undefined,
    ...invalidTokens(good, key, issuer),
    'another scope': mint({ scope: 'docs:read' }),
    'another caller': mint(newClaims(issuer, `spiffe://${TRUST_DOMAIN}/agent/stranger`)),
  }
  // Libraries differ on which of the two a wrong caller gets.
  for (const [name, token] of Object.entries(faults)) await expect([401, 403], name, token)
  print(`Before timing, ${route.id} refused ${Object.keys(faults).join('; ')}.`)
}
