import { once } from 'node:events'
import { request } from 'node:http'
import { createVerifier } from '@procura/verifier'
import { describe, expect, test } from 'vitest'
import { inTenant } from '../../packages/sts/src/database/database.ts'
import { exchangeForm, issued, post, refused } from '../support/client.ts'
import { noDatabase } from '../support/database.ts'
import { GRANT, RESEARCHER, SEARCH, SUPERVISOR } from '../support/names.ts'
import { sharedDatabase, startWorld } from '../support/world.ts'

describe.skipIf(noDatabase)('promise 7: tenants are apart', () => {
  async function tenantTables() {
    const { rows } = await (
      await sharedDatabase()
    ).raw(
      `select relname as name, relrowsecurity and relforcerowsecurity as forced from pg_class
       where relnamespace = 'procura'::regnamespace and relkind in ('r', 'p') and relname not like 'migrations%'`,
    )
    return rows
  }

  test('every table has row-level security, forced', async () => {
    const tables = await tenantTables()
    expect(tables.map(({ name }) => name)).toContain('audit_records')
    expect(tables.filter(({ forced }) => !forced)).toEqual([])
  })

  test('even on a superuser’s connection, a tenant sees and writes only its own rows', async () => {
    const [ours, theirs] = [await startWorld(), await startWorld()]
    for (const world of [ours, theirs]) await world.apply((registry) => registry.workloads.pop())
    const asOurs = (sql, bindings = []) =>
      inTenant(ours.database, ours.tenant, (transaction) => transaction.raw(sql, bindings))
    for (const { name } of await tenantTables()) {
      const { rows } = await asOurs(
        `select distinct ${name === 'tenants' ? 'id' : 'tenant_id'} as tenant from procura.${name}`,
      )
      expect(
        rows.filter(({ tenant }) => tenant !== ours.tenant),
        name,
      ).toEqual([])
    }
    expect(
      (await asOurs('select distinct tenant_id from procura.audit_records')).rows,
    ).toHaveLength(1)
    await expect(
      asOurs("insert into procura.audit_records values (?, 999, '{}', '')", [theirs.tenant]),
    ).rejects.toThrow('row-level security')
  })

  test('the service’s role cannot change or remove a record', async () => {
    const { database, tenant } = await startWorld()
    for (const sql of [
      "update procura.audit_records set record = '{}'",
      'delete from procura.audit_records',
      'truncate procura.audit_records',
    ]) {
      await expect(
        inTenant(database, tenant, (transaction) => transaction.raw(sql)),
      ).rejects.toThrow('permission denied')
    }
  })

  test('tenants that trust the same parties still share no token, SVID, key or handle', async () => {
    const world = await startWorld()
    const ours = await issued(world.exchange())
    await world.apply((registry) => (registry.tenant = `${world.tenant}-2`))
    const issuer = `${world.issuer}-2`
    const atTheirs = async (form) => {
      return post(`${issuer}/token`, await exchangeForm(world, issuer, form))
    }
    const theirs = await issued(atTheirs())
    expect(theirs.claims.handles.filter((handle) => ours.claims.handles.includes(handle))).toEqual(
      [],
    )
    await refused(
      atTheirs({ actor_token: world.svid(SUPERVISOR) }),
      'invalid_request',
      'actor_invalid',
    )
    await refused(
      atTheirs({ subject_token: ours.token, actor: RESEARCHER, audience: SEARCH }),
      'invalid_request',
      'subject_invalid',
    )
    const { verify } = createVerifier({ issuer, audience: RESEARCHER, callers: [SUPERVISOR] })
    await verify(theirs.token)
    await expect(verify(ours.token)).rejects.toMatchObject({ code: 'unknown_key' })
  })
})

describe.skipIf(noDatabase)('endpoints', () => {
  const get = async (url, init) => {
    const response = await fetch(url, init)
    return { status: response.status, headers: response.headers, body: await response.json() }
  }

  test.each([
    ['default', '', ''],
    ['acme', '', '/t/acme'],
    ['beta', '/sts', '/sts/t/beta'],
  ])('tenant %s under %j has RFC 8414 metadata', async (tenant, path, issuerPath) => {
    const world = await startWorld((registry) => (registry.tenant = tenant), { path })
    const issuer = world.origin + issuerPath
    const { body } = await get(
      `${world.origin}/.well-known/oauth-authorization-server${issuerPath}`,
    )
    expect(body).toMatchObject({
      issuer,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/.well-known/jwks.json`,
      grant_types_supported: [GRANT],
    })
    expect((await get(`${issuer}/.well-known/oauth-authorization-server`)).body).toEqual(body)
    expect((await issued(world.exchange())).claims.iss).toBe(issuer)
  })

  test('health, readiness, and errors of one shape for wrong paths and methods', async () => {
    const world = await startWorld()
    expect((await get(`${world.origin}/healthz`)).status).toBe(200)
    expect((await get(`${world.origin}/readyz`)).status).toBe(200)
    for (const path of [
      '/nothing',
      '/t/nobody/.well-known/jwks.json',
      '/t/%00%ff/.well-known/jwks.json',
    ]) {
      await refused(get(world.origin + path), 'not_found', 'not_found', 404)
    }
    await refused(
      get(`${world.origin}/nothing`, { method: 'PROPFIND' }),
      'not_found',
      'not_found',
      404,
    )
    const [unparsable] = await once(request(world.origin, { path: 'http://[/x' }).end(), 'response')
    expect(unparsable.resume().statusCode).toBe(400)
    const wrongMethod = await get(`${world.url}/token`)
    await refused(wrongMethod, 'invalid_request', 'method_not_allowed', 405)
    expect(wrongMethod.headers.get('allow')).toBe('POST')
  })
})
