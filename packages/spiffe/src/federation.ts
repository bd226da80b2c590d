import {
  fetchJson,
  RemoteKeys,
  type Clock,
  type FetchedKeys,
  type KeySource,
  type RefreshFailure,
} from '@procura/verifier/internals'
import { parseBundle, type JwtBundle } from './bundle.js'

export interface BundleEndpointOptions {
  readonly url: string
  readonly now: Clock
  readonly onFailure: (failure: RefreshFailure) => void
}

// The hint is the publisher's to choose, but it should not keep a withdrawn key alive for days.
const MAX_REFRESH_SECONDS = 3600

/** A trust domain's keys from its bundle endpoint (SPIFFE Federation §5.2.1, `https_web`). */
export function bundleEndpoint({ url, now, onFailure }: BundleEndpointOptions): KeySource {
  return new RemoteKeys<JwtBundle & FetchedKeys>({
    async fetch(trusted) {
      const bundle = parseBundle(await fetchJson(url))
      if ((bundle.sequence ?? Infinity) < (trusted?.sequence ?? 0)) {
        throw new Error(`${url} went back from sequence ${trusted?.sequence} to ${bundle.sequence}`)
      }
      const hint = bundle.refreshHintSeconds
      return { ...bundle, maxAgeSeconds: hint && Math.min(Math.ceil(hint), MAX_REFRESH_SECONDS) }
    },
    onFailure,
    now,
  })
}
