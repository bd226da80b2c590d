import { VerificationError } from '@procura/verifier'
import {
  DEFAULT_GRACE_SECONDS,
  staticKeys,
  type Clock,
  type RefreshFailure,
} from '@procura/verifier/internals'
import type { FollowedKeys } from '../federation.js'
import { WorkloadApi } from './client.js'

export interface WorkloadApiKeysOptions {
  /** Default `SPIFFE_ENDPOINT_SOCKET`. */
  readonly address?: string
  readonly trustDomain: string
  readonly now: Clock
  readonly onFailure: (failure: RefreshFailure) => void
}

const FIRST_ANSWER_TIMEOUT_MS = 5000

/**
 * One trust domain's keys, as the Workload API streams them. They are current while the stream is
 * up, and stay in use for the usual grace period once it breaks.
 */
export function workloadApiKeys({
  address,
  trustDomain,
  now,
  onFailure,
}: WorkloadApiKeysOptions): FollowedKeys {
  const api = new WorkloadApi(address)
  let keys = staticKeys([])
  let trustedUntil = -Infinity
  let cause: unknown = 'the Workload API has not answered'

  const firstAnswer = new Promise<void>((answered) => {
    setTimeout(answered, FIRST_ANSWER_TIMEOUT_MS).unref()
    api.watchJwtBundles({
      onUpdate(bundles) {
        keys = staticKeys(bundles.get(trustDomain) ?? [])
        trustedUntil = Infinity
        answered()
      },
      onError(error) {
        cause = error
        trustedUntil = Math.min(trustedUntil, now() + DEFAULT_GRACE_SECONDS * 1000)
        answered()
        onFailure({
          error,
          trustedUntil: now() < trustedUntil ? new Date(trustedUntil) : undefined,
        })
      },
    })
  })

  return {
    holds: (key) => now() < trustedUntil && keys.holds(key),
    async find(kid) {
      await firstAnswer
      const found = now() < trustedUntil ? await keys.find(kid) : []
      if (found.length > 0 || trustedUntil === Infinity) return found
      throw new VerificationError(
        'keys_unavailable',
        `there is no current bundle for ${trustDomain}`,
        { cause },
      )
    },
    close: () => api.close(),
  }
}
