import pg from 'pg'
import { WORKLOADS } from '../scenario.js'

export interface Edge {
  readonly actorScopes: readonly string[]
  readonly edgeScopes: readonly string[]
}

export interface Storage {
  readonly findEdge: (actor: string, target: string) => Edge | undefined | Promise<Edge | undefined>
  readonly audit?: (claims: object) => Promise<unknown>
}

const EDGES = WORKLOADS.flatMap(({ id: actor, scopes: actorScopes, delegatesTo }) =>
  delegatesTo.map(({ target, scopes: edgeScopes }) => ({ actor, target, actorScopes, edgeScopes })),
)
const POOL_SIZE = 20

export const noStorage: Storage = {
  findEdge: (actor, target) => EDGES.find((edge) => edge.actor === actor && edge.target === target),
}

/** Prepared statements on a pool that stays connected; no hash chain and no row-level security. */
export async function postgresStorage(connectionString: string): Promise<Storage> {
  const pool = new pg.Pool({ connectionString, max: POOL_SIZE, idleTimeoutMillis: 0 })
  await pool.query(`
    create schema peer;
    create table peer.edges (
      actor text, target text, actor_scopes text[], edge_scopes text[], primary key (actor, target));
    create table peer.audit (
      id bigint generated always as identity primary key,
      time timestamptz not null default now(),
      record json not null)`)
  for (const { actor, target, actorScopes, edgeScopes } of EDGES) {
    const values = [actor, target, actorScopes, edgeScopes]
    await pool.query('insert into peer.edges values ($1, $2, $3, $4)', values)
  }
  return {
    async findEdge(actor, target) {
      const { rows } = await pool.query<Edge>({
        name: 'edge',
        text: `select actor_scopes as "actorScopes", edge_scopes as "edgeScopes"
               from peer.edges where actor = $1 and target = $2`,
        values: [actor, target],
      })
      return rows[0]
    },
    audit: (claims) =>
      pool.query({
        name: 'audit',
        text: 'insert into peer.audit (record) values ($1)',
        values: [claims],
      }),
  }
}
