import { describe, expect, test } from 'vitest'
import { issued, refused } from '../support/client.ts'
import { noDatabase } from '../support/database.ts'
import { serveJson } from '../support/json-server.ts'
import { IDP, MCP, RESEARCHER, SEARCH, SUPERVISOR, WRITER } from '../support/names.ts'
import { createSigner } from '../support/signer.ts'
import { startWorld } from '../support/world.ts'

const rsa = await createSigner('RS256')
const other = await createSigner()
const OTHER = 'https://other.example.com'
const invalid = (answer) => refused(answer, 'invalid_request', 'subject_invalid')
const notForCaller = (answer) => refused(answer, 'invalid_request', 'subject_not_for_caller')

const TID = '11111111-2222-3333-4444-555555555555'
const ENTRA_V1 = `https://sts.windows.net/${TID}/`
const ENTRA_V2 = `https://login.microsoftonline.com/${TID}/v2.0`
const entra = {
  preset: 'entra',
  issuer: ENTRA_V2,
  aliases: [ENTRA_V1],
  entry: [
    { audience: 'api://assistant', client: 'spa' },
    { audience: 'api-guid', client: 'spa' },
  ],
}
const google = {
  preset: 'google',
  issuer: 'https://accounts.google.com',
  aliases: ['accounts.google.com'],
  entry: [{ audience: '1.apps.googleusercontent.com' }],
  requiredClaims: { hd: 'example.com', email_verified: true },
  scopeMappings: [{ claim: 'hd', value: 'example.com', scopes: ['search:read'] }],
}
const googleClaims = {
  aud: '1.apps.googleusercontent.com',
  azp: '1.apps.googleusercontent.com',
  sub: '108769150350061507151',
  hd: 'example.com',
  email_verified: true,
}

/** Each provider's registry entry, a token in its shape, the principal, and near misses. */
const PROVIDERS = [
  [
    'Entra v1',
    entra,
    {
      iss: ENTRA_V1,
      aud: 'api://assistant',
      appid: 'spa',
      oid: 'oid-1',
      tid: TID,
      sub: 'pairwise-a',
      scp: 'search:read',
      uti: 'u',
      ver: '1.0',
    },
    { x5t: 'x' },
    'oid-1',
    [{ oid: undefined }, { iss: ENTRA_V1.replace('1111', '9999') }],
  ],
  [
    'Entra v2',
    entra,
    {
      iss: ENTRA_V2,
      aud: 'api-guid',
      azp: 'spa',
      oid: 'oid-1',
      tid: TID,
      sub: 'pairwise-b',
      scp: 'search:read',
      sid: 's',
      groups: Array(200).fill(TID),
      ver: '2.0',
    },
    {},
    'oid-1',
    [{ iss: ENTRA_V2.replace('1111', '9999') }],
  ],
  [
    'Okta',
    {
      preset: 'okta',
      issuer: 'https://acme.okta.com/oauth2/default',
      entry: [{ audience: 'api://default', client: '0oa1' }],
    },
    {
      aud: 'api://default',
      cid: '0oa1',
      uid: '00u1',
      sub: 'alice@example.com',
      scp: ['openid', 'search:read'],
      jti: 'AT.1',
    },
    { typ: undefined },
    '00u1',
    [{ uid: undefined, sub: '0oa1' }],
  ],
  [
    'Auth0',
    {
      preset: 'auth0',
      issuer: 'https://acme.auth0.com/',
      entry: [{ audience: 'https://assistant' }],
      scopeMappings: [
        { claim: 'https://example.com/roles', value: 'analyst', scopes: ['search:read'] },
      ],
    },
    {
      aud: ['https://assistant', 'https://acme.auth0.com/userinfo'],
      azp: 'spa',
      sub: 'auth0|64f',
      scope: 'openid',
      'https://example.com/roles': ['analyst'],
    },
    { typ: 'at+jwt' },
    'auth0|64f',
    [{ iss: 'https://acme.auth0.com' }],
  ],
  [
    'Google',
    google,
    googleClaims,
    {},
    googleClaims.sub,
    [{ hd: 'other.com' }, { hd: undefined }, { email_verified: false }],
  ],
  [
    'Google without https',
    google,
    { ...googleClaims, iss: 'accounts.google.com' },
    {},
    googleClaims.sub,
    [],
  ],
  [
    'Keycloak',
    {
      preset: 'keycloak',
      issuer: 'https://sso.example.com/realms/acme',
      entry: [{ client: 'web' }],
      scopeMappings: [
        { claim: 'realm_access.roles', value: 'analyst', scopes: ['search:read'] },
        { claim: 'realm_access.roles', value: 'admin', scopes: ['docs:write'] },
      ],
    },
    {
      aud: 'account',
      azp: 'web',
      typ: 'Bearer',
      sub: 'f:1:alice',
      sid: 's',
      scope: 'profile email',
      realm_access: { roles: ['analyst'] },
    },
    {},
    'f:1:alice',
    [{ typ: 'Logout' }, { sub: undefined }],
  ],
  [
    'Cognito',
    {
      preset: 'cognito',
      issuer: 'https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_a',
      entry: [{ client: 'app1' }],
      scopeMappings: [{ claim: 'cognito:groups', value: 'analysts', scopes: ['search:read'] }],
    },
    {
      client_id: 'app1',
      token_use: 'access',
      sub: 'uuid-1',
      scope: 'aws.cognito.signin.user.admin',
      'cognito:groups': ['analysts'],
    },
    { typ: undefined },
    'uuid-1',
    [{ token_use: undefined }],
  ],
]

describe.skipIf(noDatabase)('identity providers', () => {
  test.each(PROVIDERS)('%s', async (_name, spec, shape, header, principal, nearMisses) => {
    const world = await startWorld((registry) => {
      const entry = spec.entry.map((rule) => ({ ...rule, workload: SUPERVISOR }))
      const encryptionKey = { ...other.jwk, use: 'enc' }
      registry.issuers = [{ ...spec, entry, jwks: { keys: [encryptionKey, rsa.jwk] } }]
    })
    const token = (changes) =>
      world.userToken(
        { iss: spec.issuer, aud: undefined, scope: undefined, ...shape, ...changes },
        { signer: rsa, header },
      )
    const first = await issued(world.exchange({ subject_token: token() }))
    const { claims } = await issued(world.hop(first.token, RESEARCHER, SEARCH))
    expect(claims).toMatchObject({
      sub: principal,
      sub_id: { iss: spec.issuer, sub: principal },
      scope: 'search:read',
    })

    await notForCaller(world.exchange({ subject_token: token(), actor: WRITER }))
    const elsewhere = {
      aud: 'api://payroll',
      ...Object.fromEntries(['appid', 'azp', 'cid', 'client_id'].map((name) => [name, 'another'])),
    }
    await notForCaller(world.exchange({ subject_token: token(elsewhere) }))
    for (const changes of nearMisses)
      await invalid(world.exchange({ subject_token: token(changes) }))
  })

  test('an entry rule with an audience and a client needs both', async () => {
    const world = await startWorld(
      (registry) =>
        (registry.issuers[0].entry = [{ audience: 'api://a', client: 'c', workload: SUPERVISOR }]),
    )
    await notForCaller(
      world.exchange({ subject_token: world.userToken({ aud: 'api://a', azp: 'other' }) }),
    )
    await notForCaller(
      world.exchange({ subject_token: world.userToken({ aud: 'api://b', azp: 'c' }) }),
    )
    await issued(world.exchange({ subject_token: world.userToken({ aud: 'api://a', azp: 'c' }) }))
  })

  test('scope and scp, string and array, are the same set; a broken list is refused', async () => {
    const world = await startWorld()
    for (const name of ['scope', 'scp']) {
      const spelt = (value) =>
        world.exchange({ subject_token: world.userToken({ scope: undefined, [name]: value }) })
      expect((await spelt('docs:read search:read')).claims.scope).toBe('docs:read search:read')
      expect((await spelt(['docs:read', 'search:read'])).claims.scope).toBe('docs:read search:read')
      await invalid(spelt(['docs:read', 7]))
    }
  })

  test('claims can be named in the registry', async () => {
    const world = await startWorld((registry) =>
      Object.assign(registry.issuers[0], {
        subjectClaim: 'employee.id',
        scopeClaim: 'permissions',
        clientClaim: 'app',
        entry: [{ client: 'a', workload: SUPERVISOR }],
      }),
    )
    const subject_token = world.userToken({
      aud: 'x',
      app: 'a',
      employee: { id: 'e7' },
      permissions: ['docs:write'],
    })
    expect((await issued(world.exchange({ subject_token }))).claims).toMatchObject({
      sub: 'e7',
      scope: 'docs:write',
    })
  })

  test('only a current, plain credential of a trusted issuer starts a chain', async () => {
    const world = await startWorld((registry) =>
      Object.assign(registry.issuers[0], {
        algorithms: ['ES256'],
        jwks: { keys: [...registry.issuers[0].jwks.keys, rsa.jwk] },
      }),
    )
    const now = world.clock.seconds()
    for (const [claims, options] of [
      [{ iss: OTHER }],
      [{ iss: undefined }],
      [{}, { signer: other }],
      [{}, { signer: rsa }],
      [{}, { signer: world.spire }],
      [{ exp: undefined }],
      [{ exp: String(now + 60) }],
      [{ nbf: now + 11 }],
      [{ auth_time: now * 1000 }],
      [{ sub: '' }],
      [{ sub: 'a\u0000b' }],
      [{ sub: 'a\ud800' }],
      [{ sub: 'a'.repeat(256) }],
      [{ act: { sub: WRITER } }],
      [{ cnf: { jkt: 'x' } }],
      [{ events: { 'http://schemas.openid.net/event/backchannel-logout': {} } }],
      [{}, { header: { typ: 'logout+jwt' } }],
      [{}, { header: { crit: ['custom'], custom: 1 } }],
    ]) {
      await invalid(world.exchange({ subject_token: world.userToken(claims, options) }))
    }
    await refused(
      world.exchange({ subject_token: world.userToken({ exp: now }) }),
      'invalid_request',
      'subject_expired',
    )
    await issued(
      world.exchange({ subject_token: world.userToken({ nbf: now + 10, sub: 'é'.repeat(255) }) }),
    )
  })
})

describe.skipIf(noDatabase)('several issuers', () => {
  const withOther = (registry) =>
    registry.issuers.push({ issuer: OTHER, jwks: other.jwks, subjectPrefix: 'other:' })

  test('the same sub from two issuers is two principals, and neither can produce the other’s', async () => {
    const world = await startWorld(withOther)
    const theirs = await issued(
      world.exchange({ subject_token: world.userToken({ iss: OTHER }, { signer: other }) }),
    )
    expect(theirs.claims).toMatchObject({
      sub: 'other:alice',
      sub_id: { iss: OTHER, sub: 'alice' },
    })
    await invalid(world.exchange({ subject_token: world.userToken({}, { signer: other }) }))
    for (const sub of ['other:alice', 'app:billing', 'service:cron', 'mandate:1', SUPERVISOR]) {
      await invalid(world.exchange({ subject_token: world.userToken({ sub }) }))
    }
  })

  test('a former issuer’s subjects stay its own', async () => {
    const world = await startWorld(withOther)
    await world.apply((registry) => registry.issuers.pop())
    await invalid(world.exchange({ subject_token: world.userToken({ sub: 'other:alice' }) }))
    await expect(
      world.apply((registry) => (registry.issuers[0].issuer = 'https://new.example.com')),
    ).rejects.toThrow(/registry.json:\d+:\d+: .* former issuer https:\/\/idp/)
    await world.apply((registry) => (registry.issuers[0].aliases = [IDP]))
    expect((await issued(world.exchange())).claims.sub_id.iss).toBe('https://new.example.com')
  })

  test('the service is never its own upstream', async () => {
    const world = await startWorld()
    await expect(
      world.apply((registry) => (registry.issuers[0].aliases = [world.issuer])),
    ).rejects.toThrow('its own upstream')
  })

  test('a workload limited to one issuer is refused another’s users, at the first hop and later', async () => {
    const world = await startWorld((registry) => {
      withOther(registry)
      registry.workloads[2].issuers = [IDP]
    })
    const fromOther = (aud) => world.userToken({ iss: OTHER, aud }, { signer: other })
    const later = await world.firstToken({ subject_token: fromOther(SUPERVISOR), audience: WRITER })
    for (const token of [fromOther(WRITER), later]) {
      await refused(world.hop(token, WRITER, RESEARCHER), 'invalid_request', 'issuer_not_allowed')
    }
    await issued(world.hop(await world.firstToken({ audience: WRITER }), WRITER, RESEARCHER))
  })
})

describe.skipIf(noDatabase)('user claims', () => {
  const profile = { email: 'alice@example.com', groups: ['b', 'a'], phone: '555' }
  const passing = (registry) => {
    registry.issuers[0].passClaims = ['email', 'groups']
    registry.workloads[1].delegatesTo[0].claims = ['email']
  }

  test('none pass by default', async () => {
    const world = await startWorld()
    const { claims } = await issued(world.exchange({ subject_token: world.userToken(profile) }))
    expect(
      Object.keys(claims).filter((name) => name in profile || name === 'sealed_claims'),
    ).toEqual([])
  })

  test('they reach the target that the registry names, and no one on the way', async () => {
    const world = await startWorld(passing)
    const first = await issued(world.exchange({ subject_token: world.userToken(profile) }))
    expect(
      JSON.stringify(first.claims) + Buffer.from(first.claims.sealed_claims, 'base64url'),
    ).not.toContain('alice@')
    const node = await world.startNode()
    const atSearch = (await issued(node.hop(first.token, RESEARCHER, SEARCH))).claims
    expect(
      Object.keys(atSearch).filter((name) => name in profile || name === 'sealed_claims'),
    ).toEqual(['email'])
    expect(atSearch.email).toBe(profile.email)
    expect((await issued(node.hop(first.token, RESEARCHER, MCP))).claims).not.toHaveProperty(
      'email',
    )
    expect(JSON.stringify([await world.records(), world.logs])).not.toContain('alice@')
  })

  test('one that cannot be signed is refused', async () => {
    const world = await startWorld(passing)
    await invalid(world.exchange({ subject_token: world.userToken({ email: '\ud800' }) }))
    await invalid(world.exchange({ subject_token: world.userToken({ groups: [[[[[1]]]]] }) }))
    await issued(
      world.exchange({ subject_token: world.userToken({ groups: [{ 2: 'é', 10: null }] }) }),
    )
  })
})

describe.skipIf(noDatabase)('remote keys', () => {
  test.each([
    '/realm/.well-known/openid-configuration',
    '/.well-known/oauth-authorization-server/realm',
  ])('an issuer is discovered at %s', async (path) => {
    const { url, routes } = await serveJson({ '/keys': other.jwks })
    const iss = `${url}/realm/`
    routes[path] = { issuer: iss, jwks_uri: `${url}/keys` }
    const world = await startWorld((registry) => (registry.issuers = [{ issuer: iss }]))
    await issued(world.exchange({ subject_token: world.userToken({ iss }, { signer: other }) }))
  })

  test('an issuer’s outage gets a bounded grace and a warning, then 503', async () => {
    const { url, routes } = await serveJson()
    const world = await startWorld((registry, { idp }) => {
      routes['/keys'] = idp.jwks
      registry.issuers = [{ issuer: IDP, jwksUri: `${url}/keys` }]
    })
    await issued(world.exchange())
    routes['/keys'] = 503
    await world.apply((registry) => registry.workloads[0].scopes.push('new'))
    world.clock.advance(301)
    await issued(world.exchange())
    expect(world.logs).toContainEqual(
      expect.objectContaining({ level: 'warn', cause: expect.stringContaining('HTTP 503') }),
    )
    world.clock.advance(900)
    const answer = await world.exchange()
    await refused(answer, 'temporarily_unavailable', 'unavailable', 503)
    expect([answer.headers.get('retry-after'), answer.record.cause]).toEqual([
      '1',
      expect.stringContaining('HTTP 503'),
    ])

    routes['/keys'] = other.jwks
    world.clock.advance(1)
    await invalid(world.exchange())
    await issued(world.exchange({ subject_token: world.userToken({}, { signer: other }) }))
  })

  test.each([
    ['bundleEndpoint', 'jwt-svid', 'sig'],
    ['jwksUri', undefined, 'x509-svid'],
  ])('a trust domain’s %s takes keys with use %s, and not %s', async (setting, goodUse, badUse) => {
    const { url, routes } = await serveJson()
    const world = await startWorld((registry, { spire }) => {
      routes['/'] = {
        keys: [
          { ...spire.jwk, use: goodUse },
          { ...other.jwk, use: badUse },
        ],
      }
      registry.trustDomains = [{ name: 'example.org', [setting]: url }]
    })
    const actor_token = await world.svid(SUPERVISOR, { exp: world.clock.seconds() + 3600 })
    await issued(world.exchange({ actor_token }))
    await refused(
      world.exchange({ actor_token: world.svid(SUPERVISOR, {}, { signer: other }) }),
      'invalid_request',
      'actor_invalid',
    )
    routes['/'] = { keys: [] }
    world.clock.advance(300)
    await refused(world.exchange({ actor_token }), 'invalid_request', 'actor_invalid')
  })
})
