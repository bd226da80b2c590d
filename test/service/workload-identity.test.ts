import { describe, expect, test } from 'vitest'
import { issued, refused } from '../support/client.ts'
import { noDatabase } from '../support/database.ts'
import { MCP, RESEARCHER, SEARCH, SUPERVISOR, WRITER } from '../support/names.ts'
import { createSigner } from '../support/signer.ts'
import { startWorld } from '../support/world.ts'

const CLUSTER = 'https://kubernetes.default.svc.cluster.local'
const ACCOUNT = 'system:serviceaccount:agents:supervisor'
const cluster = await createSigner('RS256', { use: 'sig', alg: 'RS256' })
const actorInvalid = (answer) => refused(answer, 'invalid_request', 'actor_invalid')

describe.skipIf(noDatabase)('a Kubernetes service-account token in place of an SVID', () => {
  async function setUp(edit = () => {}) {
    const world = await startWorld((registry) => {
      registry.workloadIssuers = [
        {
          issuer: CLUSTER,
          jwks: cluster.jwks,
          subjects: [{ subject: ACCOUNT, workload: SUPERVISOR }],
        },
      ]
      edit(registry)
    })
    const now = world.clock.seconds()
    const claims = {
      iss: CLUSTER,
      sub: ACCOUNT,
      aud: [world.issuer],
      iat: now,
      nbf: now,
      exp: now + 600,
      'kubernetes.io': { namespace: 'agents' },
    }
    const projected = (changes, signer = cluster) =>
      signer.sign({ ...claims, ...changes }, { typ: undefined })
    return { world, projected }
  }

  test('names the workload that the registry maps it to, beside real SVIDs', async () => {
    const { world, projected } = await setUp()
    const token = await world.firstToken({ actor_token: projected() })
    expect((await issued(world.hop(token, RESEARCHER, SEARCH))).claims.act).toEqual({
      sub: RESEARCHER,
      act: { sub: SUPERVISOR },
    })
  })

  test('needs no trust domain, and can have an audience of its own', async () => {
    const { world, projected } = await setUp((registry) => {
      Object.assign(registry, { trustDomains: [], workloads: registry.workloads.slice(0, 1) })
      registry.workloadIssuers[0].audience = 'procura'
    })
    await actorInvalid(world.exchange({ actor_token: projected() }))
    await issued(world.exchange({ actor_token: projected({ aud: 'procura' }) }))
  })

  test('is refused unless it is mapped, current and for this service alone', async () => {
    const { world, projected } = await setUp()
    for (const [changes, hint] of [
      [{ sub: `${ACCOUNT}-2` }, 'to no workload'],
      [{ sub: WRITER }, 'to no workload'],
      [{ aud: [CLUSTER] }, 'only audience'],
      [{ aud: [world.issuer, CLUSTER] }, 'only audience'],
      [{ exp: undefined }, 'exp is required'],
      [{ act: { sub: WRITER } }, 'not a valid'],
    ]) {
      expect(await actorInvalid(world.exchange({ actor_token: projected(changes) }))).toContain(
        hint,
      )
    }
    await refused(
      world.exchange({ subject_token: projected({ aud: SUPERVISOR }) }),
      'invalid_request',
      'subject_invalid',
    )
    const actor_token = await projected()
    await issued(world.exchange({ actor_token }))
    world.clock.advance(600)
    expect(await actorInvalid(world.exchange({ actor_token }))).toContain('expired')
  })

  test('a forgery does not show a stranger that the issuer is trusted', async () => {
    const { world, projected } = await setUp()
    const forger = await createSigner()
    const forged = await world.exchange({ actor_token: projected({}, forger) })
    expect(await actorInvalid(forged)).toBe(
      await actorInvalid(
        world.exchange({ actor_token: projected({ iss: 'https://other' }, forger) }),
      ),
    )
    expect(forged.record.cause).toContain("not among the issuer's keys")
  })

  test.each([
    ['disabling the issuer', (registry) => (registry.workloadIssuers[0].disabled = true)],
    ['removing the mapping', (registry) => (registry.workloadIssuers[0].subjects = [])],
    ['disabling the trust domain', (registry) => (registry.trustDomains[0].disabled = true)],
  ])('%s stops a remembered token, and ends its chains', async (_name, change) => {
    const { world, projected } = await setUp()
    const actor_token = await projected()
    const token = await world.firstToken({ actor_token })
    await world.apply(change)
    await actorInvalid(world.exchange({ actor_token }))
    await world.apply((registry) => delete registry.trustDomains[0].disabled)
    await refused(world.hop(token, RESEARCHER, SEARCH), 'invalid_request', 'revoked')
  })
})

describe.skipIf(noDatabase)('a workload that owns an https audience', () => {
  const SERVER = 'spiffe://example.org/tool/mcp'
  async function setUp() {
    const world = await startWorld((registry) => {
      registry.issuers[0].passClaims = ['email']
      registry.workloads.push({
        id: SERVER,
        owns: [MCP],
        scopes: ['search:read'],
        delegatesTo: [{ target: SEARCH, claims: ['email'] }],
      })
    })
    const first = await world.firstToken({
      subject_token: world.userToken({ email: 'a@example.com' }),
    })
    return { world, first, token: (await issued(world.hop(first, RESEARCHER, MCP))).token }
  }

  test('can exchange its tokens onward, and nobody else can', async () => {
    const { world, token } = await setUp()
    expect((await issued(world.hop(token, SERVER, SEARCH))).claims).toMatchObject({
      act: { sub: SERVER, act: { sub: RESEARCHER } },
      email: 'a@example.com',
    })
    await refused(world.hop(token, RESEARCHER, SEARCH), 'invalid_request', 'subject_not_for_caller')
    await refused(
      world.hop(world.userToken({ aud: MCP }), SERVER, SEARCH),
      'invalid_request',
      'subject_not_for_caller',
    )
  })

  test('is the only owner, and a new owner does not inherit its tokens', async () => {
    const { world, token } = await setUp()
    await expect(world.apply((registry) => (registry.workloads[2].owns = [MCP]))).rejects.toThrow(
      'declared twice',
    )
    await world.apply((registry) => delete registry.workloads[3].owns)
    await refused(world.hop(token, WRITER, RESEARCHER), 'invalid_request', 'revoked')
  })

  test('once disabled, is no target under that name either', async () => {
    const { world, first } = await setUp()
    await world.apply((registry) => (registry.workloads[3].disabled = true))
    await refused(world.hop(first, RESEARCHER, MCP), 'invalid_target', 'target_not_allowed')
    await issued(world.hop(first, RESEARCHER, SEARCH))
  })
})
