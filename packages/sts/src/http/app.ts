import type { RequestListener } from 'node:http'
import Router from '@koa/router'
import Koa from 'koa'
import { tokenRoute } from '../exchange/routes.js'
import { jwksRoute } from '../keys/routes.js'
import type { Logger } from '../log.js'
import type { TenantDirectory } from '../tenants/directory.js'
import { DEFAULT_TENANT } from '../tenants/names.js'
import { uniformAnswers } from './answers.js'
import type { Context, RequestState, TenantRoute } from './context.js'
import { metadataRoute } from './metadata.js'

export interface AppParts {
  readonly baseUrl: string
  readonly tenants: TenantDirectory
  readonly log: Logger
  /** Throws unless this node could issue a token now. */
  readonly checkReady: () => Promise<void>
}

export function createApp({ baseUrl, tenants, log, checkReady }: AppParts): RequestListener {
  const base = new URL(baseUrl).pathname.replace(/\/$/, '')
  const router = new Router<RequestState>({ sensitive: true, strict: true })
  const serve = ({ method, handle }: TenantRoute, pathOf: (issuerPath: string) => string): void => {
    router[method]([pathOf(base), pathOf(`${base}/t/:tenant`)], async (context: Context) => {
      await handle(context, await tenants.get(context.params.tenant ?? DEFAULT_TENANT))
    })
  }

  for (const route of [tokenRoute, jwksRoute, metadataRoute]) {
    serve(route, (issuerPath) => issuerPath + route.path)
  }
  // RFC 8414 §3.1 puts the issuer's path last; many clients put it first, as above.
  serve(metadataRoute, (issuerPath) => metadataRoute.path + issuerPath)
  router.get('/healthz', (context) => {
    context.body = { status: 'alive' }
  })
  router.get('/readyz', async (context) => {
    await checkReady()
    context.body = { status: 'ready' }
  })

  const app = new Koa<RequestState>()
  // What gets this far is a client hanging up; failures of ours are logged where they are answered.
  app.silent = true
  app.use(uniformAnswers(log)).use(router.routes()).use(router.allowedMethods())
  const handle = app.callback()
  return (request, response) => void handle(request, response)
}
