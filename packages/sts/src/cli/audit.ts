import { Command } from 'commander'
import { tenantsWithLogs, verifyAudit } from '../audit/verify.js'
import type { Database } from '../database/database.js'
import { requireCurrentSchema } from '../database/migrate.js'
import { databaseOption } from './options.js'
import { withDatabase } from './with-database.js'

export const auditCommand = new Command('audit').description('work with the audit log')

auditCommand
  .command('verify')
  .description("check every tenant's hash chain; exits 0 only if all are intact")
  .addOption(databaseOption())
  .action((options: { database: string }) => withDatabase(options.database, verifyAll))

async function verifyAll(database: Database): Promise<void> {
  await requireCurrentSchema(database)
  const tenants = await tenantsWithLogs(database)
  if (tenants.length === 0) console.log('There are no tenants yet, and so no logs.')
  for (const tenant of tenants) {
    const verdict = await verifyAudit(database, tenant)
    if (verdict.intact) {
      console.log(`${tenant}: intact, ${verdict.records} records, head ${verdict.head}`)
    } else {
      console.log(`${tenant}: BROKEN, ${verdict.problem}`)
      process.exitCode = 1
    }
  }
}
