import { DEFAULT_MAX_DEPTH, type TokenAlgorithm } from '@procura/chain'
import { DEFAULT_LEEWAY_SECONDS } from '@procura/verifier/internals'
import type { SettingsSpec } from './schema.js'

export interface Settings {
  readonly algorithm: TokenAlgorithm
  readonly lifetimeSeconds: number
  readonly maxDepth: number
  readonly leewaySeconds: number
  /** Lowest first. */
  readonly classifications: readonly string[]
}

export function settingsOf({ signing, tokens, classifications }: SettingsSpec): Settings {
  return {
    algorithm: signing?.algorithm ?? 'ES256',
    lifetimeSeconds: tokens?.lifetimeSeconds ?? 180,
    maxDepth: tokens?.maxDepth ?? DEFAULT_MAX_DEPTH,
    leewaySeconds: tokens?.leewaySeconds ?? DEFAULT_LEEWAY_SECONDS,
    classifications: classifications ?? ['public', 'internal', 'confidential', 'restricted'],
  }
}

/** The levels up to `ceiling`. What is not a level gives the lowest one. */
export function levelsUpTo({ classifications }: Settings, ceiling: unknown): readonly string[] {
  const index = classifications.findIndex((level) => level === ceiling)
  return classifications.slice(0, Math.max(index, 0) + 1)
}
