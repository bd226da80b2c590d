import { Command } from 'commander'
import { migrate } from '../database/migrate.js'
import { databaseOption, withDatabase } from './options.js'

export const migrateCommand = new Command('migrate')
  .description("bring the database's schema up to date")
  .addOption(databaseOption())
  .action((options: { database: string }) =>
    withDatabase(options.database, async (database) => {
      const ran = await migrate(database)
      console.log(ran.length === 0 ? 'The schema is up to date.' : `Applied ${ran.join(', ')}.`)
    }),
  )
