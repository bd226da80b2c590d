// A contender is timed only after it has shown that it makes the checks that the others make.
import assert from 'node:assert/strict'
import { RESEARCHER, SEARCH_TOOL, SUPERVISOR } from '../cast.js'
import { nowSeconds, withBadSignature } from '../jwt.js'
import type { ExchangeClient } from './client.js'
import { mintSvid, mintUserToken } from './credentials.js'
import { HOPS, MAX_DEPTH, type Hop } from './scenario.js'

/** How a request differs from a valid first hop, and the error that it must get. */
interface Fault extends Partial<Hop> {
  readonly subject?: string
  readonly svid?: string
  readonly error?: string
}

const DOWN: Hop = { ...HOPS.first, scope: 'search:read' }
const BACK_UP: Hop = { ...HOPS.later, target: SUPERVISOR }
const hopOfCycle = (depth: number): Hop => (depth % 2 === 0 ? DOWN : BACK_UP)

/** Returns the names of the faults that were refused. */
export async function requireSameChecks(client: ExchangeClient): Promise<string[]> {
  // These come first, so that any cache is warm when the faults arrive. The short life must be kept.
  const ownToken = await client.exchange(HOPS.first, mintUserToken({ exp: nowSeconds() + 60 }))
  await client.exchange(HOPS.later, ownToken)
  let longestChain = mintUserToken()
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    longestChain = await client.exchange(hopOfCycle(depth), longestChain)
  }

  const faults: Record<string, Fault> = {
    'a bad signature on the SVID': { svid: withBadSignature(client.svidOf(SUPERVISOR)) },
    'a bad signature on the user token': { subject: withBadSignature(mintUserToken()) },
    'a bad signature on its own token': { ...HOPS.later, subject: withBadSignature(ownToken) },
    'an SVID for another audience': { svid: mintSvid(SUPERVISOR, 'https://other.example.com') },
    'a user token for another audience': { subject: mintUserToken({ aud: RESEARCHER }) },
    'its own token for another audience': { ...DOWN, subject: ownToken },
    'an unknown issuer': { subject: mintUserToken({ iss: 'https://other.example.com' }) },
    'an expired token': { subject: mintUserToken({ exp: nowSeconds() - 60 }) },
    'a may_act for another agent': { subject: mintUserToken({ may_act: { sub: RESEARCHER } }) },
    'a missing edge': { target: SEARCH_TOOL, error: 'invalid_target' },
    "a scope beyond the user's": { scope: 'not:user', error: 'invalid_scope' },
    "a scope beyond the actor's": { scope: 'not:actor', error: 'invalid_scope' },
    "a scope beyond the edge's": { scope: 'not:edge', error: 'invalid_scope' },
    'a chain that is too deep': { ...hopOfCycle(MAX_DEPTH), subject: longestChain },
  }
  for (const [name, fault] of Object.entries(faults)) {
    const { subject = mintUserToken(), svid, error = 'invalid_request', ...hop } = fault
    const { status, body } = await client.attempt({ ...HOPS.first, ...hop }, subject, svid)
    assert.ok(
      status === 400 && (JSON.parse(body) as { error?: unknown }).error === error,
      `${name} must be refused with ${error}, but the answer was ${status} ${body}`,
    )
  }
  return Object.keys(faults)
}
