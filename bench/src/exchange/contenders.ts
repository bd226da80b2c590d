import type { PeerKind } from './peers/config.js'
import { startPeer, startProcura, type TokenServer } from './servers.js'

export interface Contender {
  readonly id: string
  readonly label: string
  readonly start: (database: string, nodeFlags: readonly string[]) => Promise<TokenServer>
  /** Why it cannot run here. */
  readonly obstacle?: string
  /** Set on the peers that store nothing, any of which can be given an SVID cache. */
  readonly storageFree?: PeerKind
  /** Counts its audit rows as `issued` and, if it records them, `refused`. */
  readonly auditCountSql?: string
}

export const CONTENDERS: readonly Contender[] = [
  {
    id: 'procura',
    label: 'Procura, audit committed before each answer',
    start: startProcura,
    auditCountSql: `
      select count(*) filter (where record->>'outcome' = 'issued')::int as issued,
             count(*) filter (where record->>'outcome' = 'refused')::int as refused
      from procura.audit_records where record->>'type' = 'token.exchange'`,
  },
  storageFree('oidc-provider', 'oidc-provider + jose, no storage'),
  {
    ...storageFree('jmondi', '@jmondi/oauth2-server + jose, no storage'),
    obstacle: parseInt(process.versions.node) < 22 ? 'it needs Node 22 or later' : undefined,
  },
  {
    id: 'oidc-provider-pg',
    label: 'oidc-provider + jose, a query and an insert per request',
    start: (database) => startPeer({ framework: 'oidc-provider', database }),
    auditCountSql: 'select count(*)::int as issued from peer.audit',
  },
]

export const SVID_CACHE = 'svid-cache'

/** For information: it shows how much of Procura's result is owed to its own SVID cache. */
export function withSvidCache(label: string, kind: PeerKind): Contender {
  return {
    id: SVID_CACHE,
    label: `${label}, with an SVID cache`,
    start: () => startPeer({ ...kind, cacheSvids: true }),
  }
}

function storageFree(framework: PeerKind['framework'], label: string): Contender {
  return { id: framework, label, storageFree: { framework }, start: () => startPeer({ framework }) }
}
