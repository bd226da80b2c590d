import { inTenant, NO_TENANT, select, type Database } from '../database/database.js'
import { requireCurrentSchema } from '../database/migrate.js'
import { Concern } from './findings.js'

/** Cut-offs are in whole seconds, and the default leeway is ten. */
const SKEW_CONCERN_MS = 1000
const SKEW_FAILURE_MS = 10_000

export async function checkDatabase(database: Database): Promise<string> {
  await requireCurrentSchema(database)
  const [facts] = await inTenant(database, NO_TENANT, (transaction) =>
    select<{
      version: string
      role: string
      bypasses: boolean
      standby: boolean
      unforced: string | null
    }>(
      transaction,
      `select split_part(current_setting('server_version'), ' ', 1) as version, rolname::text as role,
              rolsuper or rolbypassrls as bypasses, pg_is_in_recovery() as standby,
              (select string_agg(relname, ', ') from pg_class
               where relnamespace = 'procura'::regnamespace and relkind = 'r' and relname not like 'migrations%'
                 and not (relrowsecurity and relforcerowsecurity)) as unforced
       from pg_roles where rolname = current_user`,
    ),
  )
  if (facts === undefined || facts.bypasses)
    throw new Error(`the role ${facts?.role} can bypass row-level security`)
  if (facts.unforced !== null)
    throw new Error(`row-level security is not forced on ${facts.unforced}`)
  if (facts.standby) throw new Error('this is a read-only standby; use the primary')
  return `PostgreSQL ${facts.version}, schema up to date, row-level security forced, role ${facts.role}`
}

export async function checkDurability(database: Database): Promise<string> {
  const [row] = await select<{ fsync: string }>(
    database,
    "select current_setting('fsync') as fsync",
  )
  if (row?.fsync !== 'on')
    throw new Error('fsync is off, so a crash can lose committed audit records')
  return 'fsync is on'
}

export async function checkClock(database: Database): Promise<string> {
  const before = Date.now()
  const [row] = await select<{ now: Date }>(database, 'select clock_timestamp() as now')
  const theirs = row?.now.getTime() ?? NaN
  // Only what the round trip cannot explain counts.
  const skew = Math.max(before - theirs, theirs - Date.now(), 0)
  if (skew < SKEW_CONCERN_MS) return 'within a second of the database'
  const message = `${Math.round(skew / 1000)} s away from the database; run NTP on both`
  throw skew < SKEW_FAILURE_MS ? new Concern(message) : new Error(message)
}
