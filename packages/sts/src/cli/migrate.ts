import { Command } from 'commander'
import { migrate } from '../database/migrate.js'
import { databaseOption } from './options.js'
import { withDatabase } from './with-database.js'

export const migrateCommand = new Command('migrate')
  .description("bring the database's schema up to date")
  .addOption(databaseOption())
  .action(({ database }: { database: string }) =>
    migrateAt(database, (ran) => {
      console.log(ran.length === 0 ? 'The schema is up to date.' : `Applied ${ran.join(', ')}.`)
    }),
  )

export function migrateAt(url: string, report: (ran: readonly string[]) => void): Promise<void> {
  return withDatabase(url, async (database) => report(await migrate(database)), true)
}
