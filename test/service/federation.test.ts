import { execFileSync } from 'node:child_process'
import { randomUUID, X509Certificate } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { noOpenssl } from '../support/certificates.ts'
import { scratchFolder } from '../support/cli.ts'
import { issued, refused } from '../support/client.ts'
import { noDatabase } from '../support/database.ts'
import { serveJson } from '../support/json-server.ts'
import { DOMAIN, SUPERVISOR } from '../support/names.ts'
import { createSigner } from '../support/signer.ts'
import { jwtBundles, serveWorkloadCalls, unusedSocket } from '../support/workload-api.ts'
import { startWorld } from '../support/world.ts'

const GRACE = 900
const old = await createSigner('ES256', { use: 'jwt-svid' })
const next = await createSigner('ES256', { use: 'jwt-svid' })
const actorInvalid = (answer) => refused(answer, 'invalid_request', 'actor_invalid')
const unavailable = (answer) => refused(answer, 'temporarily_unavailable', 'unavailable', 503)
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 })

async function trusting(source) {
  const world = await startWorld((registry) => {
    registry.trustDomains = [{ name: DOMAIN, ...source }]
  })
  return {
    ...world,
    signedBy: (signer, node = world) =>
      node.exchange({ actor_token: world.svid(SUPERVISOR, {}, { signer }) }),
    failure: () => world.logs.findLast(({ msg }) => msg === 'keys could not be refreshed'),
  }
}

describe.skipIf(noDatabase)('a bundle from the Workload API', () => {
  const serve = (signers, at) =>
    serveWorkloadCalls({ fetchJwtBundles: (call) => call.write(jwtBundles(signers)) }, at)

  test('follows rotation and withdrawal, even for a remembered SVID', async () => {
    const api = await serve({ [DOMAIN]: [old], 'other.org': [next] })
    const world = await trusting({ workloadApi: api.address })
    const actor_token = await world.svid(SUPERVISOR, {}, { signer: old })
    await issued(world.exchange({ actor_token }))
    await actorInvalid(world.signedBy(next))

    api.calls[0].write(jwtBundles({ [DOMAIN]: [old, next] }))
    await eventually(() => issued(world.signedBy(next)))
    await issued(world.exchange({ actor_token }))

    api.calls[0].write(jwtBundles({ [DOMAIN]: [next] }))
    await eventually(() => actorInvalid(world.exchange({ actor_token })))
    await issued(world.signedBy(next))

    api.calls[0].write(jwtBundles({ 'other.org': [next] }))
    await eventually(() => actorInvalid(world.signedBy(next)))
  })

  test('serves through an outage for the grace period, which retries do not extend', async () => {
    const api = await serve({ [DOMAIN]: [old] })
    const world = await trusting({ workloadApi: api.address })
    await issued(world.signedBy(old))
    world.clock.advance(2 * GRACE)
    await issued(world.signedBy(old))

    api.stop()
    const trusted_until = new Date(world.clock.now() + GRACE * 1000).toISOString()
    await eventually(() => expect(world.failure()).toMatchObject({ trusted_until }))
    world.clock.advance(GRACE - 1)
    const earlier = world.failure()
    await eventually(() => expect(world.failure()).not.toBe(earlier))
    const actor_token = await world.svid(SUPERVISOR, {}, { signer: old })
    await issued(world.exchange({ actor_token }))
    await unavailable(world.signedBy(next))
    world.clock.advance(1)
    await unavailable(world.exchange({ actor_token }))

    await serve({ [DOMAIN]: [old] }, api.address)
    await eventually(() => issued(world.exchange({ actor_token })))
  })

  test('is unavailable until its socket appears', async () => {
    const address = await unusedSocket()
    const world = await trusting({ workloadApi: address })
    await unavailable(world.signedBy(old))
    expect(world.failure().cause).toContain(address)
    await serve({ [DOMAIN]: [old] }, address)
    await eventually(() => issued(world.signedBy(old)))
  })

  test("`true` means the node's own SPIFFE_ENDPOINT_SOCKET", async () => {
    onTestFinished(() => vi.unstubAllEnvs())
    vi.stubEnv('SPIFFE_ENDPOINT_SOCKET', undefined)
    const world = await trusting({ workloadApi: true })
    await unavailable(world.signedBy(old))
    expect(world.failure().cause).toContain('SPIFFE_ENDPOINT_SOCKET is not set')
    vi.stubEnv('SPIFFE_ENDPOINT_SOCKET', (await serve({ [DOMAIN]: [old] })).address)
    await issued(world.signedBy(old, await world.startNode()))
  })

  test('keeps its stream across registry changes, for as long as it is named', async () => {
    const api = await serve({ [DOMAIN]: [old] })
    const world = await trusting({ workloadApi: api.address })
    await world.apply((registry) => registry.workloads[0].scopes.pop())
    await issued(world.signedBy(old))
    expect(api.calls.map(({ cancelled }) => cancelled)).toEqual([false])
    await world.apply((registry) => (registry.trustDomains = [{ name: DOMAIN, jwks: next.jwks }]))
    await actorInvalid(world.signedBy(old))
    await issued(world.signedBy(next))
    await eventually(() => expect(api.calls[0].cancelled).toBe(true))
  })
})

describe.skipIf(noDatabase || noOpenssl)('an https_spiffe bundle endpoint', () => {
  const SERVER = `spiffe://${DOMAIN}/spire/server`
  const HINT = 60
  const UNTRUSTED = /unable to (?:verify|get local issuer)/
  const AUTHORITY = 'basicConstraints=critical,CA:TRUE\nkeyUsage=keyCertSign,digitalSignature'
  const LEAF = 'basicConstraints=critical,CA:FALSE\nkeyUsage=digitalSignature'

  /** Self-signed if there is no `issuer`. */
  async function certify(issuer, names, kind = LEAF) {
    const cwd = await scratchFolder()
    const openssl = (words, ...more) =>
      execFileSync('openssl', [...words.split(' '), ...more], { cwd, stdio: 'pipe' })
    writeFileSync(join(cwd, 'extensions'), `${kind}\nsubjectAltName=${names}`)
    openssl('ecparam -name prime256v1 -genkey -noout -out key')
    openssl(`req -new -key key -subj /O=${randomUUID()} -out request`)
    const signer = issuer
      ? ['-CA', join(issuer.cwd, 'cert'), '-CAkey', join(issuer.cwd, 'key')]
      : ['-signkey', 'key']
    openssl('x509 -req -sha256 -in request -extfile extensions -set_serial 1 -out cert', ...signer)
    return { cwd, key: readFileSync(join(cwd, 'key')), cert: readFileSync(join(cwd, 'cert')) }
  }
  const authority = (issuer) => certify(issuer, `URI:spiffe://${DOMAIN}`, AUTHORITY)
  const svid = (issuer, id = SERVER) => certify(issuer, `URI:${id}`)

  function bundle(sequence, signer, ...authorities) {
    const entries = authorities.map(({ cert }) => {
      const { publicKey, raw } = new X509Certificate(cert)
      const jwk = publicKey.export({ format: 'jwk' })
      return { ...jwk, use: 'x509-svid', x5c: [raw.toString('base64')] }
    })
    return { keys: [signer.jwk, ...entries], spiffe_sequence: sequence, spiffe_refresh_hint: HINT }
  }

  /** Starts with `ca` as the bootstrap bundle, and with the server presenting `first`. */
  async function setUp(ca, first, endpointId = SERVER) {
    let server
    const endpoint = await serveJson({}, first)
    const routes = { '/': bundle(5, old, ca) }
    endpoint.routes['/'] = (response, request) => {
      server = request.socket.server
      if (typeof routes['/'] === 'function') routes['/'](response)
      else response.end(JSON.stringify(routes['/']))
    }
    const endpointBundleFile = join(ca.cwd, 'bundle.json')
    writeFileSync(endpointBundleFile, JSON.stringify(bundle(1, old, ca)))
    const world = await trusting({ bundleEndpoint: endpoint.url, endpointId, endpointBundleFile })
    return {
      ...world,
      endpoint,
      present: (identity) => server.setSecureContext(identity),
      /** Also lets the last bundle fall due. */
      publish(answer) {
        routes['/'] = answer
        world.clock.advance(HINT)
      },
    }
  }

  async function working() {
    const ca = await authority()
    const world = await setUp(ca, await svid(ca))
    await issued(world.signedBy(old))
    return { ca, world }
  }

  test('is fetched again when its hint says so, and each bundle replaces the last', async () => {
    const { ca, world } = await working()
    world.clock.advance(HINT - 1)
    await issued(world.signedBy(old))
    expect(world.endpoint.requests).toHaveLength(1)
    world.publish(bundle(6, next, ca))
    await actorInvalid(world.signedBy(old))
    await issued(world.signedBy(next))
  })

  test.each([
    ['another SPIFFE ID', (ca) => svid(ca, SUPERVISOR), `the server is ${SUPERVISOR}`],
    ['an untrusted CA', async () => svid(await authority()), UNTRUSTED],
    ['a CA certificate', (ca) => certify(ca, `URI:${SERVER}`, AUTHORITY), 'no workload'],
    ['two SPIFFE IDs', (ca) => certify(ca, `URI:${SERVER},URI:${SUPERVISOR}`), 'no workload'],
    ['only its address', (ca) => certify(ca, 'IP:127.0.0.1'), 'no workload'],
  ])('is not believed with %s', async (_name, wrong, cause) => {
    const ca = await authority()
    const world = await setUp(ca, await wrong(ca))
    await unavailable(world.signedBy(old))
    expect(world.failure().cause).toMatch(cause)
    expect(world.endpoint.requests).toEqual([])
    await issued((await setUp(ca, await svid(ca))).signedBy(old))
  })

  test('may be certified by an intermediate, whether that or its root is trusted', async () => {
    const root = await authority()
    const intermediate = await authority(root)
    const leaf = await svid(intermediate)
    const chain = { ...leaf, cert: Buffer.concat([leaf.cert, intermediate.cert]) }
    await issued((await setUp(root, chain)).signedBy(old))
    await issued((await setUp(intermediate, leaf)).signedBy(old))
  })

  test('is authenticated by the last bundle, also on a node that starts later', async () => {
    const { ca, world } = await working()
    const successor = await authority()
    world.publish(bundle(6, old, successor))
    await issued(world.signedBy(old))

    world.publish(bundle(7, next, successor))
    await unavailable(world.signedBy(next))
    await unavailable(world.signedBy(next, await world.startNode()))
    expect(world.failure().cause).toMatch(UNTRUSTED)

    world.present(await svid(successor))
    world.clock.advance(1)
    await eventually(() => issued(world.signedBy(next)))
    await issued(world.signedBy(next, await world.startNode()))
    await unavailable((await setUp(ca, await svid(successor))).signedBy(old))
  })

  test('is polled with no traffic, so that no rotation is missed', async () => {
    const { world } = await working()
    const successor = await authority()
    world.publish(bundle(6, old, successor))
    await eventually(() => expect(world.endpoint.requests).toHaveLength(2))
    await issued(world.signedBy(old))
    world.present(await svid(successor))
    world.publish(bundle(7, next, successor))
    await issued(world.signedBy(next))
  })

  test('in another trust domain, is never authenticated by the bundle that it serves', async () => {
    const HOST = 'spiffe://host.org/bundles'
    const hosts = await certify(undefined, 'URI:spiffe://host.org', AUTHORITY)
    const served = await authority()
    const world = await setUp(hosts, await svid(hosts, HOST), HOST)
    await issued(world.signedBy(old))
    world.publish(bundle(6, old, served))
    await issued(world.signedBy(old))

    world.present(await svid(served, HOST))
    world.publish(bundle(7, next, served))
    await unavailable(world.signedBy(next))
    expect(world.failure().cause).toMatch(UNTRUSTED)
    world.present(await svid(hosts, HOST))
    world.clock.advance(1)
    await issued(world.signedBy(next))
  })

  test('may repeat its sequence number, but not go back', async () => {
    const { ca, world } = await working()
    world.publish(bundle(4, next, await authority()))
    await unavailable(world.signedBy(next))
    expect(world.failure().cause).toContain('went back from sequence 5 to 4')
    await issued(world.signedBy(old))
    world.publish(bundle(5, next, ca))
    await issued(world.signedBy(next))
  })

  test('cannot take the remembered authorities back through a node that starts later', async () => {
    const { ca, world } = await working()
    world.publish(bundle(4, old, await authority()))
    await issued(world.signedBy(old, await world.startNode()))
    world.publish(bundle(6, next, ca))
    await issued(world.signedBy(next))
  })

  test.each([
    ['beside a good one', true],
    ['alone', false],
  ])('is not locked out by an unreadable authority, %s', async (_name, withGood) => {
    const { ca, world } = await working()
    const flawed = withGood ? bundle(6, old, ca) : bundle(6, old)
    flawed.keys.push({ kty: 'EC', use: 'x509-svid', x5c: ['AAAA'] })
    world.publish(flawed)
    await issued(world.signedBy(old))
    world.publish(bundle(7, next, ca))
    await issued(world.signedBy(next))
  })

  test('may redirect to the same identity alone, and is asked first again', async () => {
    const { ca, world } = await working()
    async function redirectTo(identity) {
      const { url: location } = await serveJson({ '/': bundle(6, next, ca) }, identity)
      world.publish((response) => response.writeHead(301, { location }).end('moved'))
    }
    for (const [identity, cause] of [
      [await svid(ca, SUPERVISOR), `the server is ${SUPERVISOR}`],
      [undefined, 'not an https URL'],
    ]) {
      await redirectTo(identity)
      await unavailable(world.signedBy(next))
      expect(world.failure().cause).toMatch(cause)
    }
    await redirectTo(await svid(ca))
    await issued(world.signedBy(next))
    world.publish(bundle(7, old, ca))
    await actorInvalid(world.signedBy(next))
  })

  test('leaves the last bundle in use when an answer is broken, until the grace ends', async () => {
    const { ca, world } = await working()
    for (const [answer, cause] of [
      [(response) => response.writeHead(500).end('x'.repeat(100_000)), 'HTTP 500'],
      [(response) => response.writeHead(204).end(), 'HTTP 204'],
      [(response) => response.end(' '.repeat(3_000_000)), 'larger than 1 MiB'],
      [(response) => response.write('{', () => response.destroy()), 'could not read'],
    ]) {
      world.publish(answer)
      await unavailable(world.signedBy(next))
      expect(world.failure().cause).toMatch(cause)
      await issued(world.signedBy(old))
    }
    world.clock.advance(GRACE)
    await unavailable(world.signedBy(old))
    world.publish(bundle(6, next, ca))
    await issued(world.signedBy(next))
  })
})
