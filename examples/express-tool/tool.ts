import type { AddressInfo } from 'node:net'
import { protect } from '@procura/verifier/express'
import express from 'express'

const auth = protect({
  issuer: process.env.PROCURA_ISSUER ?? 'http://127.0.0.1:8080',
  audience: 'spiffe://example.org/tool/docs',
  callers: ['spiffe://example.org/agent/researcher'],
})
const app = express().use(auth)

const mayRead = auth.require(({ params }) => ({
  scopes: ['docs:read'],
  resource: `${String(params.folder)}/${String(params.name)}`,
}))

app.get('/docs/:folder/:name', mayRead, ({ delegation, params }, response) => {
  response.json({ document: params.name, readBy: delegation.principal, through: delegation.chain })
})

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`listening on port ${(server.address() as AddressInfo).port}`)
})
