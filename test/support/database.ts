import { randomUUID } from 'node:crypto'
import pg from 'pg'
import { inject } from 'vitest'

export const noPostgres = inject('postgres') === undefined
export const noDatabase = inject('engine') === 'postgres' && noPostgres

export async function sql(url, text, values = undefined) {
  const client = new pg.Client(url)
  await client.connect()
  try {
    return (await client.query(text, values)).rows
  } finally {
    await client.end()
  }
}

/** A new, empty database in the throwaway cluster; the URL is a superuser's. */
export async function createDatabase(options = '') {
  const url = new URL(inject('postgres'))
  url.pathname = `/test_${randomUUID().replaceAll('-', '')}`
  await sql(inject('postgres'), `create database ${url.pathname.slice(1)} ${options}`)
  return url.href
}
