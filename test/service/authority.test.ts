import { authorityOf, covers, unfoldAct } from '@procura/chain'
import { createVerifier } from '@procura/verifier'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { details, issued, refused } from '../support/client.ts'
import { noDatabase } from '../support/database.ts'
import { IDP, MCP, RESEARCHER, SEARCH, SUPERVISOR, WRITER } from '../support/names.ts'
import { startWorld } from '../support/world.ts'

const detailOf = ({ claims }) => claims.authorization_details[0]
const tooWide = (answer) => refused(answer, 'invalid_authorization_details', 'details_not_allowed')

describe.skipIf(noDatabase)('promise 2: authority only narrows', () => {
  test('scope is subject ∩ actor ∩ edge, and asking for more is refused', async () => {
    const world = await startWorld()
    // The supervisor may write, but alice may not; alice may send mail, but the supervisor may not.
    for (const scope of ['docs:write', 'mail:send', 'docs:read docs:write']) {
      expect(
        await refused(world.exchange({ scope }), 'invalid_scope', 'scope_not_allowed'),
      ).toContain('[search:read docs:read]')
    }
    const token = await world.firstToken()
    expect((await world.hop(token, RESEARCHER, MCP)).claims.scope).toBe('search:read')
    await refused(
      world.hop(token, RESEARCHER, MCP, { scope: 'docs:read' }),
      'invalid_scope',
      'scope_not_allowed',
    )
    const narrowed = await world.firstToken({ scope: 'docs:read' })
    await refused(
      world.hop(narrowed, RESEARCHER, SEARCH, { scope: 'search:read' }),
      'invalid_scope',
      'scope_not_allowed',
    )
    expect((await world.hop(narrowed, RESEARCHER, SEARCH)).claims.scope).toBe('docs:read')
  })

  test('no scope means none, on a user or a workload, and such a chain is valid', async () => {
    const world = await startWorld((registry) => delete registry.workloads[1].scopes)
    const subject_token = world.userToken({ scope: undefined })
    const bare = await issued(world.exchange({ subject_token }))
    expect([bare.body.scope, bare.claims.scope]).toEqual([undefined, undefined])
    await refused(
      world.exchange({ subject_token, scope: 'search:read' }),
      'invalid_scope',
      'scope_not_allowed',
    )
    expect(
      (await issued(world.hop(await world.firstToken(), RESEARCHER, SEARCH))).claims,
    ).not.toHaveProperty('scope')
  })

  test('a target needs an edge from the caller', async () => {
    const world = await startWorld()
    for (const audience of [
      SEARCH,
      'spiffe://example.org/unknown',
      SUPERVISOR,
      `${RESEARCHER}/`,
      '*',
      '__proto__',
    ]) {
      await refused(world.exchange({ audience }), 'invalid_target', 'target_not_allowed')
    }
    await issued(world.exchange({ audience: WRITER }))
  })

  test('resources narrow, are inherited, and never widen again', async () => {
    const world = await startWorld()
    const parent = await issued(
      world.exchange({
        audience: WRITER,
        authorization_details: details({ locations: ['docs/*'] }),
      }),
    )
    expect(parent.body.authorization_details).toMatchObject([
      { type: 'procura_authority', locations: ['docs/*'] },
    ])
    const child = await issued(
      world.hop(parent.token, WRITER, RESEARCHER, {
        authorization_details: details({ locations: ['docs/a'] }),
      }),
    )
    const grandchild = await issued(world.hop(child.token, RESEARCHER, SEARCH))
    expect(detailOf(grandchild).locations).toEqual(['docs/a'])
    await tooWide(
      world.hop(child.token, RESEARCHER, SEARCH, {
        authorization_details: details({ locations: ['docs/*'] }),
      }),
    )

    const { verify } = createVerifier({
      issuer: world.issuer,
      audience: SEARCH,
      callers: [RESEARCHER],
    })
    await verify(grandchild.token, { resource: 'docs/a' })
    await expect(verify(grandchild.token, { resource: 'docs/b' })).rejects.toMatchObject({
      code: 'resource_not_allowed',
    })
  })

  test('the registry and the user’s token limit resources too', async () => {
    const world = await startWorld(({ workloads: [supervisor] }) => {
      supervisor.resources = ['docs/*', 'mail/*']
      supervisor.delegatesTo[0].resources = ['*.pdf']
    })
    expect(detailOf(await world.exchange()).locations).toEqual(['docs/*.pdf', 'mail/*.pdf'])
    await tooWide(world.exchange({ authorization_details: details({ locations: ['docs/a.txt'] }) }))
    const authorization_details = [
      { type: 'payment' },
      { type: 'procura_authority', locations: ['docs/a.pdf'] },
    ]
    expect(
      detailOf(await world.exchange({ subject_token: world.userToken({ authorization_details }) }))
        .locations,
    ).toEqual(['docs/a.pdf'])
  })

  test('malformed details are refused, with what to fix', async () => {
    const world = await startWorld()
    for (const [authorization_details, hint] of [
      ['{', 'not valid JSON'],
      ['{}', 'array of one'],
      ['[]', 'array of one'],
      [`[${details({}).slice(1, -1)},${details({}).slice(1, -1)}]`, 'array of one'],
      ['[{"type":"payment"}]', 'must be procura_authority'],
      [details({ actions: ['read'] }), 'unknown member'],
      [details({ locations: 'docs/a' }), 'locations'],
      [details({ locations: ['docs/../keys'] }), '.. segment'],
      [details({ locations: ['\ud800'] }), 'invisible'],
      [details({ locations: Array(65).fill('a') }), '64'],
      [details({ locations: [await world.userToken()] }), 'a token'],
      [details({ remaining_depth: -1 }), 'remaining_depth'],
      ['['.repeat(5000), '4096'],
    ]) {
      expect(
        await refused(
          world.exchange({ authorization_details }),
          'invalid_authorization_details',
          'details_invalid',
        ),
      ).toContain(hint)
    }
    await issued(
      world.exchange({
        authorization_details: details({
          locations: Array.from({ length: 64 }, (_, n) => `docs/${n}`),
        }),
      }),
    )
  })

  test('audiences bound every later hop', async () => {
    const world = await startWorld()
    const audiences = ['spiffe://example.org/*']
    const first = await world.firstToken({
      audience: WRITER,
      authorization_details: details({ audiences }),
    })
    const { token } = await issued(world.hop(first, WRITER, RESEARCHER))
    await refused(world.hop(token, RESEARCHER, MCP), 'invalid_target', 'target_not_allowed')
    await tooWide(
      world.hop(token, RESEARCHER, SEARCH, {
        authorization_details: details({ audiences: ['*'] }),
      }),
    )
    await issued(world.hop(token, RESEARCHER, SEARCH))
  })

  test('clearance comes from the registry, else a claim, else it is the lowest level', async () => {
    const world = await startWorld((registry) => {
      registry.issuers[0].clearanceClaim = 'clearance'
      registry.users = [{ id: 'bob', clearance: 'internal' }]
      registry.workloads[1].classification = 'internal'
    })
    const as = (claims, form) => world.exchange({ subject_token: world.userToken(claims), ...form })
    expect(detailOf(await as({})).classifications).toEqual(['public'])
    expect(detailOf(await as({ clearance: 'cosmic' })).classifications).toEqual(['public'])
    expect(detailOf(await as({ sub: 'bob', clearance: 'restricted' })).classifications).toEqual([
      'public',
      'internal',
    ])
    const cleared = await as({ clearance: 'confidential' })
    expect(detailOf(cleared).classifications).toEqual(['public', 'internal', 'confidential'])
    expect(detailOf(await world.hop(cleared.token, RESEARCHER, SEARCH)).classifications).toEqual([
      'public',
      'internal',
    ])
    await tooWide(as({}, { authorization_details: details({ classifications: ['internal'] }) }))
  })

  test('a child never outlives its parent, and leeway extends nothing', async () => {
    const world = await startWorld(
      (registry) => (registry.workloads[0].delegatesTo[1].lifetimeSeconds = 30),
    )
    expect((await world.exchange({ audience: WRITER })).body.expires_in).toBe(30)
    const exp = world.clock.seconds() + 20
    const first = await issued(
      world.exchange({ subject_token: world.userToken({ exp: exp + 0.5 }) }),
    )
    expect([first.claims.exp, first.body.expires_in]).toEqual([exp, 20])
    world.clock.advance(19)
    expect((await world.hop(first.token, RESEARCHER, SEARCH)).claims.exp).toBe(exp)
    world.clock.advance(1)
    await refused(world.hop(first.token, RESEARCHER, SEARCH), 'invalid_request', 'subject_expired')
    await refused(
      world.exchange({ subject_token: world.userToken({ exp: exp + 0.5 }) }),
      'invalid_request',
      'subject_expired',
    )
  })

  test.each([
    [undefined, 8],
    [2, 2],
    [16, 16],
  ])(
    'with maxDepth %s a chain of %i is issued and one more hop refused',
    async (maxDepth, limit) => {
      const agents = Array.from(
        { length: 18 },
        (_, n) => `spiffe://example.org/ns/production/sa/agent-${n}`,
      )
      const world = await startWorld((registry) => {
        registry.tokens = { maxDepth }
        registry.workloads = agents
          .slice(0, -1)
          .map((id, n) => ({ id, scopes: ['docs:read'], delegatesTo: [agents[n + 1]] }))
      })
      let answer = { token: await world.userToken({ aud: agents[0] }) }
      for (let n = 0; n < limit; n++)
        answer = await issued(world.hop(answer.token, agents[n], agents[n + 1]))
      expect(unfoldAct(answer.claims.act)).toEqual(agents.slice(0, limit).reverse())
      expect(
        await refused(
          world.hop(answer.token, agents[limit], agents[limit + 1]),
          'invalid_request',
          'chain_too_deep',
        ),
      ).toContain(`${limit} actors`)
    },
  )

  test('a caller or an edge can make a token the end of its chain', async () => {
    const world = await startWorld(
      (registry) => (registry.workloads[0].delegatesTo[1].redelegable = false),
    )
    const next = async (members) =>
      world.hop(
        await world.firstToken({ authorization_details: details(members) }),
        RESEARCHER,
        SEARCH,
      )
    await refused(next({ remaining_depth: 0 }), 'invalid_request', 'chain_too_deep')
    await refused(next({ redelegation_allowed: false }), 'invalid_request', 'not_redelegable')
    await issued(next({ remaining_depth: 1, redelegation_allowed: true }))
    await tooWide(world.exchange({ authorization_details: details({ remaining_depth: 8 }) }))
    await tooWide(
      world.exchange({
        audience: WRITER,
        authorization_details: details({ redelegation_allowed: true }),
      }),
    )
    await refused(
      world.hop(await world.firstToken({ audience: WRITER }), WRITER, RESEARCHER),
      'invalid_request',
      'not_redelegable',
    )
  })

  test('a token that proxies would drop is refused, never trimmed', async () => {
    const scopes = Array.from({ length: 200 }, (_, n) => `https://api.example.com/scope/${n}`)
    const world = await startWorld((registry) => (registry.workloads[0].scopes = scopes))
    const subject_token = world.userToken({ scope: scopes })
    await refused(world.exchange({ subject_token }), 'invalid_request', 'token_too_large')
    expect(
      (await issued(world.exchange({ subject_token, scope: scopes.slice(0, 100).join(' ') }))).token
        .length,
    ).toBeLessThan(6000)
  })

  test('promises 1 and 2 hold along any walk through a real registry', async () => {
    const agents = [SUPERVISOR, RESEARCHER, WRITER]
    const world = await startWorld(({ workloads }) =>
      workloads.forEach((workload) => (workload.delegatesTo = agents)),
    )
    const step = fc.record({
      audience: fc.constantFrom(...agents),
      scope: fc.constantFrom('', '', 'docs:read', 'search:read docs:read', 'docs:write'),
      members: fc.record(
        { locations: fc.subarray(['*', 'a*', 'ab', '*b']), remaining_depth: fc.nat(8) },
        { requiredKeys: [] },
      ),
    })
    let longest = 0
    const walk = fc.asyncProperty(
      fc.array(step, { minLength: 10, maxLength: 10 }),
      async (steps) => {
        let parent = await issued(world.send())
        for (const { audience, scope, members } of steps) {
          const actor = parent.claims.aud
          const child = await world.send({
            subject_token: parent.token,
            actor,
            audience,
            scope,
            authorization_details: details(members),
          })
          expect([200, 400]).toContain(child.status)
          if (child.status === 400) continue
          expect(child.claims.sub_id).toEqual({ format: 'iss_sub', iss: IDP, sub: 'alice' })
          expect(child.claims.act).toEqual({ sub: actor, act: parent.claims.act })
          expect(covers(authorityOf(parent.claims), authorityOf(child.claims))).toBe(true)
          longest = Math.max(longest, unfoldAct(child.claims.act).length)
          parent = child
        }
      },
    )
    await fc.assert(walk, { numRuns: 20 })
    expect(longest).toBeGreaterThan(3)
  })
})
