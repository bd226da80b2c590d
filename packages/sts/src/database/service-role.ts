import { SetupError } from '../setup-error.js'
import { select, type Database } from './database.js'

interface Role {
  readonly name: string
  readonly bypassesPolicies: boolean
  readonly createsRoles: boolean
  readonly usable: boolean
}

/**
 * Chooses the role that every query will run under: `<database>_service`, made here if need be.
 * Roles are shared by a whole cluster, so one name for all would join unrelated deployments.
 * An owner who may not create roles serves as the role itself, as forced policies bind owners too.
 */
export async function establishServiceRole(transaction: Database): Promise<string> {
  const [names] = await select<{ dedicated: string; current: string }>(
    transaction,
    "select left(current_database(), 50) || '_service' as dedicated, current_user::text as current",
  )
  const { dedicated = '', current = '' } = names ?? {}
  const me = await findRole(transaction, current)
  if (me?.createsRoles && (await findRole(transaction, dedicated)) === undefined) {
    await transaction.raw('create role ?? nologin', [dedicated])
    await transaction.raw('grant ?? to current_user', [dedicated])
  }
  const role = [await findRole(transaction, dedicated), me].find((candidate) => candidate?.usable)
  if (role === undefined || role.bypassesPolicies) {
    throw new SetupError(
      `row-level security needs a role that cannot bypass it; as an administrator, run: ` +
        `CREATE ROLE "${dedicated}" NOLOGIN NOBYPASSRLS; GRANT "${dedicated}" TO "${current}";`,
    )
  }
  return role.name
}

async function findRole(transaction: Database, name: string): Promise<Role | undefined> {
  const [role] = await select<Role>(
    transaction,
    `select rolname::text as name, rolsuper or rolbypassrls as "bypassesPolicies",
            rolsuper or rolcreaterole as "createsRoles", pg_has_role(oid, 'member') as usable
     from pg_roles where rolname = ?`,
    [name],
  )
  return role
}
