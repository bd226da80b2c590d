import { SetupError } from '../../setup-error.js'
import { select, type Database } from '../database.js'
import { establishServiceRole } from '../service-role.js'

const CURRENT_TENANT = "current_setting('procura.tenant', true)"
const TENANT_COLUMN = `tenant_id text not null default ${CURRENT_TENANT}`
const OWNED_BY_TENANT = `${TENANT_COLUMN} references procura.tenants`

/** Each tenant table, with all that the service may do to it. */
const TABLES = {
  // One row a tenant. Locking it orders audit appends, registry changes and revocations.
  tenant_state: {
    grants: 'select, insert, update',
    columns: `${OWNED_BY_TENANT} primary key,
      secret bytea not null,
      version bigint not null default 0,
      audit_seq bigint not null default 0,
      audit_hash bytea not null`,
  },
  audit_records: {
    grants: 'select, insert',
    columns: `${TENANT_COLUMN},
      seq bigint not null,
      record json not null,
      hash bytea not null,
      primary key (tenant_id, seq)`,
  },
  registry_entries: {
    grants: 'select, insert, update, delete',
    columns: `${OWNED_BY_TENANT},
      kind text not null,
      name text not null,
      spec jsonb not null,
      handle text not null,
      primary key (tenant_id, kind, name)`,
  },
  registry_files: {
    grants: 'select, insert',
    columns: `${OWNED_BY_TENANT},
      digest text not null,
      digest_without_keys text not null,
      version bigint not null,
      primary key (tenant_id, version)`,
  },
  // Outlives the issuers, so that no later one can produce a former one's subjects.
  subject_prefixes: {
    grants: 'select, insert, update',
    columns: `${OWNED_BY_TENANT},
      prefix text not null,
      issuer text not null,
      primary key (tenant_id, prefix)`,
  },
  // The newest X.509 authorities of each `https_spiffe` endpoint, which authenticate the next fetch.
  federated_authorities: {
    grants: 'select, insert, update',
    columns: `${OWNED_BY_TENANT},
      location text not null,
      authorities jsonb not null,
      sequence numeric,
      primary key (tenant_id, location)`,
  },
  revocations: {
    grants: 'select, insert',
    columns: `${OWNED_BY_TENANT},
      version bigint not null,
      handle text not null,
      kind text not null,
      revoked_at timestamptz not null,
      cut_off bigint,
      primary key (tenant_id, version, handle)`,
  },
  signing_keys: {
    grants: 'select, insert, update',
    columns: `${OWNED_BY_TENANT},
      kid text primary key,
      algorithm text not null,
      public_jwk jsonb not null,
      created_at timestamptz not null,
      retired_at timestamptz`,
  },
}

// Every setting is local to the transaction, which is what a transaction-mode pooler needs.
const enterTenant = (roleLiteral: string): string => `
  create function procura.enter_tenant(tenant text) returns void language plpgsql as $$
  begin
    perform set_config('role', ${roleLiteral}, true),
            set_config('procura.tenant', tenant, true),
            set_config('lock_timeout', '5s', true),
            set_config('idle_in_transaction_session_timeout', '10s', true);
    if current_setting('synchronous_commit') = 'off' then
      perform set_config('synchronous_commit', 'on', true);
    end if;
  end $$`

// Chaining here, and not in the node, makes a commit one round trip with no lock held across it.
const APPEND_AUDIT = `
  create function procura.append_audit(tenant text, expected_version bigint, lines text)
  returns boolean language plpgsql as $$
  declare
    records text[] := string_to_array(lines, E'\\n');
    hashes bytea[];
    head procura.tenant_state;
  begin
    perform procura.enter_tenant(tenant);
    if lines = '' then
      return (select version = expected_version from procura.tenant_state where tenant_id = tenant);
    end if;
    select * into strict head from procura.tenant_state where tenant_id = tenant for no key update;
    if head.version <> expected_version then
      return false;
    end if;
    for i in 1 .. cardinality(records) loop
      head.audit_hash :=
        sha256(head.audit_hash || int8send(head.audit_seq + i) || convert_to(records[i], 'UTF8'));
      hashes[i] := head.audit_hash;
    end loop;
    insert into procura.audit_records (tenant_id, seq, record, hash)
      select tenant, head.audit_seq + i, record::json, hash
      from unnest(records, hashes) with ordinality as batch (record, hash, i);
    update procura.tenant_state
      set audit_seq = audit_seq + cardinality(records), audit_hash = head.audit_hash
      where tenant_id = tenant;
    return true;
  end $$`

export async function up(transaction: Database): Promise<void> {
  const role = await establishServiceRole(transaction)
  const [facts] = await select<{ encoding: string; roleLiteral: string }>(
    transaction,
    `select current_setting('server_encoding') as encoding, quote_literal(?::text) as "roleLiteral"`,
    [role],
  )
  // Any other encoding would let one unusual character fail a whole batch of audit records.
  if (facts?.encoding !== 'UTF8' && facts?.encoding !== 'SQL_ASCII') {
    throw new SetupError(`the database's encoding is ${facts?.encoding}; create it with UTF8`)
  }

  async function createTable(
    name: string,
    columns: string,
    grants: string,
    policy: string,
  ): Promise<void> {
    const table = `procura.${name}`
    await transaction.raw(`create table ${table} (${columns})`)
    await transaction.raw(
      `alter table ${table} enable row level security, force row level security`,
    )
    await transaction.raw(`create policy one_tenant on ${table} ${policy}`)
    await transaction.raw(`revoke all on ${table} from ??`, [role])
    await transaction.raw(`grant ${grants} on ${table} to ??`, [role])
  }

  await createTable(
    'tenants',
    'id text primary key, created_at timestamptz not null default now()',
    // Foreign keys need `references`, and their checks need `update`, where the owner is the role.
    'select, insert, update, references',
    `using (${CURRENT_TENANT} in (id, '')) with check (id = ${CURRENT_TENANT})`,
  )
  for (const [name, { columns, grants }] of Object.entries(TABLES)) {
    await createTable(name, columns, grants, `using (tenant_id = ${CURRENT_TENANT})`)
  }
  await transaction.raw(
    'create unique index one_signing_key on procura.signing_keys (tenant_id) where retired_at is null',
  )
  await transaction.raw(enterTenant(facts.roleLiteral))
  await transaction.raw(APPEND_AUDIT)
  await transaction.raw('grant usage on schema procura to ??', [role])
  await transaction.raw('grant select on procura.migrations to ??', [role])
}

export function down(): Promise<void> {
  return Promise.reject(new Error('undoing this would destroy the audit log'))
}
