import { createPrivateKey, type KeyObject, type X509Certificate } from 'node:crypto'
import {
  Client,
  credentials,
  Metadata,
  type MethodDefinition,
  type ServiceError,
} from '@grpc/grpc-js'
import type { PublicKey } from '@procura/verifier/internals'
import { parseBundleOrKeySet } from '../bundle.js'
import { splitCertificates } from '../x509.js'
import { grpcTargetOf } from './address.js'
import { errorOfCall, WorkloadApiError } from './errors.js'
import { SECURITY_HEADER, WORKLOAD_API, type Bundles, type JwtSvids } from './protocol.js'

export interface FetchedJwtSvid {
  readonly id: string
  readonly token: string
  /** The operator's label for telling several identities apart, or empty. */
  readonly hint: string
}

export interface X509Svid {
  readonly id: string
  /** The leaf first. */
  readonly certificates: readonly X509Certificate[]
  readonly privateKey: KeyObject
  /** The authorities of its own trust domain. */
  readonly authorities: readonly X509Certificate[]
  readonly hint: string
}

export interface Watcher<T> {
  /** Each update is complete, and replaces the one before. */
  readonly onUpdate: (update: T) => void
  /** The watch reconnects by itself if the error is `retryable`. */
  readonly onError: (error: WorkloadApiError) => void
}

export type StopWatching = () => void

const CALL_TIMEOUT_MS = 5000
const FIRST_RETRY_MS = 100
const LONGEST_RETRY_MS = 5000

/** A client of the SPIFFE Workload API. It connects at the first call, and again as needed. */
export class WorkloadApi {
  readonly address: string
  readonly #client: Client
  readonly #watches = new Set<StopWatching>()
  #closed = false

  constructor(address = process.env.SPIFFE_ENDPOINT_SOCKET) {
    const target = grpcTargetOf(address?.trim() ?? '')
    if (address === undefined || target === undefined) {
      const problem = address
        ? `${address} is not a Workload API address`
        : 'SPIFFE_ENDPOINT_SOCKET is not set'
      throw new WorkloadApiError(
        'not_configured',
        `${problem}; use unix:///absolute/path or tcp://IP:port`,
      )
    }
    this.address = address
    this.#client = new Client(target, credentials.createInsecure(), {
      'grpc.enable_http_proxy': 0,
      'grpc.use_local_subchannel_pool': 1,
      'grpc.initial_reconnect_backoff_ms': FIRST_RETRY_MS,
      'grpc.max_reconnect_backoff_ms': 1000,
    })
  }

  /** One SVID for each identity of this process, the default first; or only that of `id`. */
  async fetchJwtSvids(audience: string, id = ''): Promise<FetchedJwtSvid[]> {
    this.#checkOpen()
    const { path, requestSerialize, responseDeserialize } = WORKLOAD_API.fetchJwtSvid
    const answer = await new Promise<JwtSvids | undefined>((resolve, reject) => {
      this.#client.makeUnaryRequest(
        path,
        requestSerialize,
        responseDeserialize,
        { audience: [audience], spiffeId: id },
        securityHeader(),
        { deadline: Date.now() + CALL_TIMEOUT_MS },
        (error, value) => (error ? reject(errorOfCall(this.address, error)) : resolve(value)),
      )
    })
    const svids = answer?.svids.filter(({ spiffeId }) => id === '' || spiffeId === id) ?? []
    if (svids.length === 0) {
      throw new WorkloadApiError(
        'no_identity',
        `the Workload API gave no SVID for ${id || 'this process'}`,
      )
    }
    return svids.map(({ spiffeId, svid, hint }) => ({ id: spiffeId, token: svid, hint }))
  }

  /** The keys that sign JWT-SVIDs, by trust domain. */
  watchJwtBundles(watcher: Watcher<Map<string, readonly PublicKey[]>>): StopWatching {
    return this.#watch(WORKLOAD_API.fetchJwtBundles, watcher, (message) =>
      byTrustDomain(message, (json) => parseBundleOrKeySet(JSON.parse(json.toString()))),
    )
  }

  watchX509Bundles(watcher: Watcher<Map<string, X509Certificate[]>>): StopWatching {
    return this.#watch(WORKLOAD_API.fetchX509Bundles, watcher, (message) =>
      byTrustDomain(message, splitCertificates),
    )
  }

  /** This process's certificates, again at each rotation. */
  watchX509Svids(watcher: Watcher<X509Svid[]>): StopWatching {
    return this.#watch(WORKLOAD_API.fetchX509Svid, watcher, ({ svids }) =>
      svids.map(({ spiffeId, chain, key, bundle, hint }) => ({
        id: spiffeId,
        certificates: splitCertificates(chain),
        privateKey: createPrivateKey({ key, format: 'der', type: 'pkcs8' }),
        authorities: splitCertificates(bundle),
        hint,
      })),
    )
  }

  close(): void {
    this.#closed = true
    for (const stop of this.#watches) stop()
    this.#client.close()
  }

  #checkOpen(): void {
    if (this.#closed) throw new WorkloadApiError('closed', 'the Workload API client is closed')
  }

  #watch<Message, Update>(
    { path, requestSerialize, responseDeserialize }: MethodDefinition<object, Message>,
    { onUpdate, onError }: Watcher<Update>,
    read: (message: Message) => Update,
  ): StopWatching {
    this.#checkOpen()
    let delay = FIRST_RETRY_MS
    let interrupt: () => void
    const stop = (): void => {
      if (this.#watches.delete(stop)) interrupt()
    }
    const connect = (): void => {
      // Read as part of decoding, a malformed message fails the stream like any other fault.
      const decode = (bytes: Buffer): Update => read(responseDeserialize(bytes))
      const stream = this.#client.makeServerStreamRequest(
        path,
        requestSerialize,
        decode,
        {},
        securityHeader(),
      )
      let failure = new WorkloadApiError(
        'unavailable',
        `the Workload API at ${this.address} ended the stream`,
      )
      interrupt = () => stream.cancel()
      stream.on('data', (update: Update) => {
        delay = FIRST_RETRY_MS
        if (this.#watches.has(stop)) onUpdate(update)
      })
      stream.on('error', (error: ServiceError) => (failure = errorOfCall(this.address, error)))
      stream.on('status', () => {
        if (!this.#watches.has(stop)) return
        const timer = failure.retryable
          ? setTimeout(connect, delay * (0.5 + Math.random() / 2))
          : undefined
        interrupt = () => clearTimeout(timer)
        delay = Math.min(delay * 2, LONGEST_RETRY_MS)
        onError(failure)
      })
    }
    this.#watches.add(stop)
    connect()
    return stop
  }
}

function securityHeader(): Metadata {
  const metadata = new Metadata()
  metadata.set(SECURITY_HEADER, 'true')
  return metadata
}

function byTrustDomain<T>({ bundles }: Bundles, read: (bytes: Buffer) => T): Map<string, T> {
  return new Map(
    Object.entries(bundles).map(([id, bytes]) => [id.replace(/^spiffe:\/\//, ''), read(bytes)]),
  )
}
