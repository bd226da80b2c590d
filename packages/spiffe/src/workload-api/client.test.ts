import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { Client, credentials, Metadata, status } from '@grpc/grpc-js'
import { decodeJwt } from 'jose'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { launch, scratchFolder } from '../../../../test/support/cli.ts'
import { DOMAIN, RESEARCHER, SUPERVISOR, WRITER } from '../../../../test/support/names.ts'
import { createSigner } from '../../../../test/support/signer.ts'
import {
  jwtBundles,
  serveWorkloadCalls,
  unusedSocket,
} from '../../../../test/support/workload-api.ts'
import { createCertificateAuthority } from '../../../sts/src/dev/certificates.ts'
import { createSvidAuthority } from '../../../sts/src/dev/svid-authority.ts'
import { serveWorkloadApi } from '../../../sts/src/dev/workload-api.ts'
import { isWorkloadApiAddress, spiffeIdOfCertificate, WorkloadApi } from '../index.ts'
import { WORKLOAD_API } from './protocol.ts'

const [first, second] = [await createSigner(), await createSigner()]
const BUNDLES = jwtBundles({ [DOMAIN]: [first] })
const SVIDS = { svids: [{ spiffeId: SUPERVISOR, svid: 'a.b.c', hint: 'internal' }] }
const WORKING = {
  fetchJwtSvid: (_call, reply) => reply(null, SVIDS),
  fetchJwtBundles: (call) => call.write(BUNDLES),
}
const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 10 })
const kids = (bundles) =>
  Object.fromEntries([...bundles].map(([domain, keys]) => [domain, keys.map(({ kid }) => kid)]))

function connect(address) {
  const api = new WorkloadApi(address)
  onTestFinished(() => api.close())
  return api
}

function watch(api, method = 'watchJwtBundles') {
  const [updates, errors] = [[], []]
  const stop = api[method]({
    onUpdate: (update) => updates.push(update),
    onError: (error) => errors.push(error.code),
  })
  return { updates, errors, stop, update: (index) => until(() => updates[index]) }
}

/** Lets a failing watch go round four times: any other retry that was due has come by then. */
async function outlastRetries() {
  const { errors } = watch(connect(await unusedSocket()))
  await until(() => errors.length >= 4)
}

describe('addresses', () => {
  test.each([
    ['unix:///run/api.sock', true],
    ['unix:/run/api.sock', true],
    ['tcp://127.0.0.1:65535', true],
    ['tcp://[::1]:8000', true],
    ['/run/api.sock', false],
    ['unix:api.sock', false],
    ['unix://run/api.sock', false],
    ['unix:///run/api.sock?a', false],
    ['unix:///run/api.sock#a', false],
    ['tcp://localhost:8000', false],
    ['tcp://127.0.0.1', false],
    ['tcp://127.0.0.1:0', false],
    ['tcp://127.0.0.1:65536', false],
    ['tcp://127.0.0.1:8000/a', false],
    ['tcp://a@127.0.0.1:8000', false],
    ['tcp://[127.0.0.1]:8000', false],
    ['tcp://::1:8000', false],
  ])('%s is valid: %s', (address, valid) => {
    expect(isWorkloadApiAddress(address)).toBe(valid)
  })

  test('both Unix forms and TCP reach a server', async () => {
    const { address } = await serveWorkloadCalls(WORKING)
    const tcp = await serveWorkloadCalls(WORKING, '127.0.0.1:0')
    for (const form of [address, address.replace('//', ''), tcp.address])
      expect(await connect(form).fetchJwtSvids('sts')).toHaveLength(1)
  })

  test('the default is SPIFFE_ENDPOINT_SOCKET', async () => {
    onTestFinished(() => vi.unstubAllEnvs())
    const { address } = await serveWorkloadCalls(WORKING)
    for (const value of [undefined, '', address.replace('unix://', '')]) {
      vi.stubEnv('SPIFFE_ENDPOINT_SOCKET', value)
      expect(() => connect()).toThrow(expect.objectContaining({ code: 'not_configured' }))
    }
    vi.stubEnv('SPIFFE_ENDPOINT_SOCKET', address)
    expect(await connect().fetchJwtSvids('sts')).toHaveLength(1)
  })
})

describe('JWT-SVIDs', () => {
  test('are asked for by audience and ID, and no other identity is taken instead', async () => {
    const server = await serveWorkloadCalls(WORKING)
    const api = connect(server.address)
    expect(await api.fetchJwtSvids('sts', SUPERVISOR)).toEqual([
      { id: SUPERVISOR, token: 'a.b.c', hint: 'internal' },
    ])
    expect(server.calls[0].request).toEqual({ audience: ['sts'], spiffeId: SUPERVISOR })
    await expect(api.fetchJwtSvids('sts', WRITER)).rejects.toMatchObject({ code: 'no_identity' })
  })

  test.each([
    ['UNAVAILABLE', 'unavailable', true],
    ['PERMISSION_DENIED', 'no_identity', true],
    ['INVALID_ARGUMENT', 'rejected', false],
    ['UNIMPLEMENTED', 'rejected', false],
    ['a malformed message', 'unavailable', true],
  ])('%s is %s', async (name, code, retryable) => {
    const answers = [name in status ? [{ code: status[name] }] : [null, Buffer.from([10, 99])]]
    const server = await serveWorkloadCalls({
      fetchJwtSvid: (_call, reply) => reply(...(answers.pop() ?? [null, SVIDS])),
    })
    const api = connect(server.address)
    await expect(api.fetchJwtSvids('sts')).rejects.toMatchObject({ code, retryable })
    expect(await api.fetchJwtSvids('sts')).toHaveLength(1)
  })
})

describe('streams', () => {
  test('each update replaces the last, until the watch is stopped', async () => {
    const server = await serveWorkloadCalls(WORKING)
    const watching = watch(connect(server.address))
    await watching.update(0)
    server.calls[0].write(jwtBundles({ [DOMAIN]: [second], 'other.org': [first, second] }))
    server.calls[0].write(jwtBundles({ 'other.org': [] }))
    await watching.update(2)
    expect(watching.updates.map(kids)).toEqual([
      { [DOMAIN]: [first.jwk.kid] },
      { [DOMAIN]: [second.jwk.kid], 'other.org': [first.jwk.kid, second.jwk.kid] },
      { 'other.org': [] },
    ])
    watching.stop()
    await until(() => server.calls[0].cancelled)
    await outlastRetries()
    expect([watching.errors, server.calls.length]).toEqual([[], 1])
  })

  test('certificates that come end to end are told apart', async () => {
    const ca = await createCertificateAuthority(DOMAIN)
    const next = await createCertificateAuthority(DOMAIN)
    const leaf = await ca.issue(SUPERVISOR)
    const chain = [leaf.certificate, ca.certificate]
    const bundle = [ca.certificate, next.certificate]
    const svid = {
      spiffeId: SUPERVISOR,
      chain: Buffer.concat(chain),
      key: leaf.privateKey.export({ format: 'der', type: 'pkcs8' }),
      bundle: Buffer.concat(bundle),
    }
    const server = await serveWorkloadCalls({
      fetchX509Svid: (call) => call.write({ svids: [svid] }),
    })
    const [read] = await watch(connect(server.address), 'watchX509Svids').update(0)
    expect(read.certificates.map(({ raw }) => raw)).toEqual(chain)
    expect(read.authorities.map(({ raw }) => raw)).toEqual(bundle)
  })

  test('wait for a server to start, and come back after it restarts', async () => {
    const address = await unusedSocket()
    const api = connect(address)
    const watching = watch(api)
    await expect(api.fetchJwtSvids('sts')).rejects.toMatchObject({ code: 'unavailable' })
    const server = await serveWorkloadCalls(WORKING, address)
    await watching.update(0)
    server.stop()
    const fetchJwtBundles = (call) => call.write(jwtBundles({ [DOMAIN]: [second] }))
    await serveWorkloadCalls({ ...WORKING, fetchJwtBundles }, address)
    expect(kids(await watching.update(1))).toEqual({ [DOMAIN]: [second.jwk.kid] })
    expect(new Set(watching.errors)).toEqual(new Set(['unavailable']))
    expect(await api.fetchJwtSvids('sts')).toHaveLength(1)
  })

  async function failingOnce(fail) {
    const server = await serveWorkloadCalls({
      fetchJwtBundles: (call) => (server.calls.length === 1 ? fail(call) : call.write(BUNDLES)),
    })
    return { server, watching: watch(connect(server.address)) }
  }
  const failWith = (code) => (call) => call.emit('error', { code })
  const bundleOf = (text) => ({ bundles: { [`spiffe://${DOMAIN}`]: Buffer.from(text) } })

  test.each([
    ['the end of the stream', (call) => call.end(), 'unavailable'],
    ['Unavailable', failWith(status.UNAVAILABLE), 'unavailable'],
    ['PermissionDenied', failWith(status.PERMISSION_DENIED), 'no_identity'],
    ['a malformed message', (call) => call.write(Buffer.from([10, 99])), 'unavailable'],
    ['a bundle that is not JSON', (call) => call.write(bundleOf('{')), 'unavailable'],
    ['a bundle that is no key set', (call) => call.write(bundleOf('{}')), 'unavailable'],
  ])('reconnect after %s', async (_name, fail, code) => {
    const { server, watching } = await failingOnce(fail)
    expect(kids(await watching.update(0))).toEqual({ [DOMAIN]: [first.jwk.kid] })
    expect([watching.errors, server.calls.length]).toEqual([[code], 2])
  })

  test.each(['INVALID_ARGUMENT', 'UNIMPLEMENTED'])('give up after %s', async (name) => {
    const { server, watching } = await failingOnce(failWith(status[name]))
    await until(() => watching.errors.length > 0)
    await outlastRetries()
    expect([watching.errors, server.calls.length]).toEqual([['rejected'], 1])
  })
})

test('every call carries the security header', async () => {
  const { address, calls } = await serveWorkloadCalls(WORKING)
  const api = connect(address)
  await Promise.all([api.fetchJwtSvids('sts'), watch(api).update(0)])
  expect(calls.map(({ metadata }) => metadata.get('workload.spiffe.io'))).toEqual([
    ['true'],
    ['true'],
  ])
})

test('a closed client refuses further calls', async () => {
  const api = connect((await serveWorkloadCalls(WORKING)).address)
  await api.fetchJwtSvids('sts')
  api.close()
  await expect(api.fetchJwtSvids('sts')).rejects.toMatchObject({ code: 'closed', retryable: false })
  expect(() => watch(api)).toThrow(expect.objectContaining({ code: 'closed' }))
})

test.each([
  ['update', async () => (await serveWorkloadCalls(WORKING)).address],
  ['error', unusedSocket],
])('close() lets the process exit after an %s', async (event, address) => {
  const script = `
    import { WorkloadApi } from '${new URL('../../dist/index.js', import.meta.url)}'
    const api = new WorkloadApi(process.argv[1])
    const closeOn = (event) => () => (console.log(event), api.close())
    api.watchJwtBundles({ onUpdate: closeOn('update'), onError: closeOn('error') })`
  const run = launch(process.execPath, ['--input-type=module', '-e', script, await address()])
  expect(await run.exited).toEqual({ code: 0, stdout: `${event}\n`, stderr: '' })
})

describe('the development Workload API', () => {
  const PARTNER = 'spiffe://other.org/agent'
  async function serve(ids = [SUPERVISOR, RESEARCHER, PARTNER]) {
    const path = join(await scratchFolder(), 'api.sock')
    const jwts = await createSvidAuthority()
    onTestFinished(await serveWorkloadApi(path, ids, jwts))
    return { api: connect(`unix://${path}`), kid: jwts.jwks.keys[0].kid }
  }

  test('gives JWT-SVIDs to the workloads that it was told of, and their bundles', async () => {
    const { api, kid } = await serve()
    expect((await api.fetchJwtSvids('sts')).map(({ token }) => decodeJwt(token))).toMatchObject(
      [SUPERVISOR, RESEARCHER, PARTNER].map((sub) => ({ sub, aud: ['sts'] })),
    )
    expect(await api.fetchJwtSvids('sts', RESEARCHER)).toMatchObject([{ id: RESEARCHER }])
    await expect(api.fetchJwtSvids('sts', WRITER)).rejects.toMatchObject({ code: 'no_identity' })
    await expect(api.fetchJwtSvids('')).rejects.toMatchObject({ code: 'rejected' })
    expect(kids(await watch(api).update(0))).toEqual({ [DOMAIN]: [kid], 'other.org': [kid] })
  })

  test("gives X509-SVIDs that chain to their own domain's authority alone", async () => {
    const { api } = await serve()
    const svids = await watch(api, 'watchX509Svids').update(0)
    const bundles = await watch(api, 'watchX509Bundles').update(0)
    expect(
      svids.map(({ id, certificates: [leaf], privateKey }) => [
        id,
        spiffeIdOfCertificate(leaf),
        leaf.checkPrivateKey(privateKey),
        [...bundles].filter(([, [ca]]) => leaf.verify(ca.publicKey)).map(([domain]) => domain),
      ]),
    ).toEqual([
      [SUPERVISOR, SUPERVISOR, true, [DOMAIN]],
      [RESEARCHER, RESEARCHER, true, [DOMAIN]],
      [PARTNER, PARTNER, true, ['other.org']],
    ])
  })

  test('refuses a path that is too long for a socket', async () => {
    const folder = await scratchFolder()
    const jwts = await createSvidAuthority()
    const pathOf = (bytes) => join(folder, 'a').padEnd(bytes, 'a')
    await expect(serveWorkloadApi(pathOf(120), [], jwts)).rejects.toThrow('too long')
    expect(await readdir(folder)).toEqual([])
    onTestFinished(await serveWorkloadApi(pathOf(103), [SUPERVISOR], jwts))
    expect(await connect(`unix://${pathOf(103)}`).fetchJwtSvids('sts')).toHaveLength(1)
  })

  test('with no workloads, has no X509-SVID to give', async () => {
    const { updates, errors } = watch((await serve([])).api, 'watchX509Svids')
    expect(await until(() => errors[0] ?? updates[0])).toBe('no_identity')
  })

  test('validates an SVID for its audience, and only with the security header', async () => {
    const { api } = await serve()
    const [{ token: svid }] = await api.fetchJwtSvids('sts')
    const client = new Client(api.address, credentials.createInsecure())
    onTestFinished(() => client.close())
    const { path, requestSerialize, responseDeserialize } = WORKLOAD_API.validateJwtSvid
    const validate = (audience, headers = { 'workload.spiffe.io': 'true' }) =>
      new Promise((resolve) =>
        client.makeUnaryRequest(
          path,
          requestSerialize,
          responseDeserialize,
          { audience, svid },
          Metadata.fromHttp2Headers(headers),
          (error, answer) => resolve(error?.code ?? answer.spiffeId),
        ),
      )
    expect(await validate('sts')).toBe(SUPERVISOR)
    for (const args of [['other'], [''], ['sts', {}]])
      expect(await validate(...args)).toBe(status.INVALID_ARGUMENT)
  })
})
