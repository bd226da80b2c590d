import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { noVectors, vector } from '../../../test/support/vectors.ts'
import { addActor, isAct, unfoldAct } from './act.js'
import { covers, intersect } from './authority.js'
import { authorityOf, malformedClaim } from './claims.js'
import { extend, linkOf } from './link.js'
import { parseScopes } from './scope.js'

const names = fc.subarray([...'abcdefghijklmnopqrstuvwxyz'])
const patterns = fc.array(fc.constantFrom('*', 'a', 'b', 'a*', '*b', 'a*b', 'ab', '*a*'), {
  maxLength: 3,
})
const members = {
  scopes: names,
  audiences: patterns,
  resources: patterns,
  classifications: names,
  expiresAt: fc.nat(100),
  remainingDepth: fc.nat(10),
  redelegable: fc.constantFrom(true, true, true, false),
}
const authority = fc.record(members)
const limits = fc.record(members, { requiredKeys: [] })
const hops = fc.array(fc.record({ actor: fc.constantFrom('x', 'y', 'z'), limits }), {
  minLength: 1,
  maxLength: 12,
})

/** Everything that an Authority allows, spelt out by other means than `covers`. */
function rights({
  scopes,
  audiences,
  resources,
  classifications,
  expiresAt,
  remainingDepth,
  redelegable,
}) {
  const samples = ['', 'a', 'b', 'c', 'ab', 'ba', 'ac', 'cb', 'acb', 'cac']
  const matched = (globs) =>
    samples.filter((word) =>
      globs.some((glob) => new RegExp(`^${glob.replaceAll('*', '.*')}$`).test(word)),
    )
  const upTo = (count) => Array.from({ length: count }, (_, index) => index)
  const kinds = [
    scopes,
    matched(audiences),
    matched(resources),
    classifications,
    upTo(expiresAt),
    upTo(remainingDepth),
    redelegable ? ['yes'] : [],
  ]
  return kinds.flatMap((values, kind) => values.map((value) => `${kind}:${value}`))
}
const within = (parent, child) =>
  new Set([...rights(parent), ...rights(child)]).size === rights(parent).length

/** Follows `steps` for as long as the chain allows, passing each token through JSON. */
function walk(root, steps) {
  const origin = { format: 'iss_sub', iss: 'https://idp', sub: 'u-1' }
  let link = {
    principal: 'alice',
    origin,
    chainId: 'c',
    chainStart: 1,
    handles: ['root'],
    authority: root,
  }
  const tokens = []
  for (const [index, step] of steps.entries()) {
    const hop = {
      issuer: 'https://sts',
      tenant: 't',
      tokenId: `j${index}`,
      issuedAt: 1,
      target: 'next',
      handles: [`h${index}`],
      ...step,
    }
    if (link.authority.remainingDepth === 0 || !link.authority.redelegable) {
      expect(() => extend(link, hop)).toThrow(RangeError)
      break
    }
    tokens.push(JSON.parse(JSON.stringify(extend(link, hop))))
    link = linkOf(tokens.at(-1))
  }
  return tokens
}

test('promise 1: the principal never changes and no actor is dropped', () => {
  fc.assert(
    fc.property(authority, hops, (root, steps) => {
      for (const [index, claims] of walk(root, steps).entries()) {
        expect(malformedClaim(claims)).toBeUndefined()
        expect(claims).toMatchObject({
          sub: 'alice',
          sub_id: { iss: 'https://idp', sub: 'u-1' },
          chain_id: 'c',
        })
        expect(unfoldAct(claims.act)).toEqual(
          steps
            .slice(0, index + 1)
            .map(({ actor }) => actor)
            .reverse(),
        )
      }
    }),
  )
})

test('promise 2: authority only narrows, whatever a hop asks for', () => {
  fc.assert(
    fc.property(authority, hops, (root, steps) => {
      const tokens = walk(root, steps)
      expect(tokens.length).toBeLessThanOrEqual(root.remainingDepth)
      tokens.map(authorityOf).reduce((parent, child) => {
        expect(within(parent, child)).toBe(true)
        expect(child.remainingDepth).toBeLessThan(parent.remainingDepth)
        return child
      }, root)
    }),
  )
})

test('a token lists the handles of all that came before it', () => {
  const root = {
    scopes: [],
    audiences: [],
    resources: [],
    classifications: [],
    expiresAt: 9,
    remainingDepth: 3,
    redelegable: true,
  }
  const step = { actor: 'x', limits: {} }
  expect(walk(root, [step, step, step]).at(-1).handles).toEqual([
    'root',
    'h0',
    'j0',
    'h1',
    'j1',
    'h2',
  ])
})

test('both sides cover their intersection', () => {
  fc.assert(
    fc.property(authority, authority, (a, b) =>
      [a, b].every((side) => covers(side, intersect(a, b)) && within(side, intersect(a, b))),
    ),
  )
})

test('intersecting with itself, or with no limits, loses nothing', () => {
  fc.assert(
    fc.property(authority, (a) => void expect([intersect(a, a), intersect(a, {})]).toEqual([a, a])),
  )
})

test.each(Object.keys(members))('covers never admits a wider %s', (member) => {
  fc.assert(
    fc.property(authority, members[member], (parent, value) => {
      const child = { ...parent, [member]: value }
      return !covers(parent, child) || within(parent, child)
    }),
  )
})

test.each([
  [null],
  ['a'],
  [[]],
  [{}],
  [{ sub: '' }],
  [{ sub: 1 }],
  [{ sub: 'a', act: null }],
  [{ sub: 'a', act: { act: { sub: 'b' } } }],
])('%j is not an act claim', (act) => {
  expect(isAct(act)).toBe(false)
  expect(isAct({ sub: 'a', act: { sub: 'b' } })).toBe(true)
})

test('scopes are the same set as a string or an array, and never partly read', () => {
  expect(parseScopes(' read  write read')).toEqual(['read', 'write'])
  expect(parseScopes(['read', 'write'])).toEqual(['read', 'write'])
  for (const bad of [['read', 7], ['read write'], 'a"b', 'é', 7, {}])
    expect(parseScopes(bad)).toBeUndefined()
})

describe.skipIf(noVectors)('RFC 8693 §4.1', () => {
  test('the nested act example unfolds newest first, and folds back', () => {
    const { act } = vector('rfc8693-claims.json').nestedAct.claims
    expect(unfoldAct(act)).toEqual([
      'https://service16.example.com',
      'https://service77.example.com',
    ])
    expect(
      unfoldAct(act).reduceRight((earlier, actor) => addActor(earlier, actor), undefined),
    ).toEqual(act)
  })
})
