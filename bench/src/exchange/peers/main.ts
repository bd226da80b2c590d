// One peer's process. It loads only its own framework.
import { createServer } from 'node:http'
import type { PeerConfig } from './config.js'
import { createRules } from './rules.js'
import { noStorage, postgresStorage } from './storage.js'

const FRAMEWORKS = {
  'oidc-provider': () => import('./oidc-provider.js'),
  jmondi: () => import('./jmondi.js'),
}

const config = JSON.parse(process.env.PEER_CONFIG ?? '') as PeerConfig
const storage = config.database ? await postgresStorage(config.database) : noStorage
const { createListener } = await FRAMEWORKS[config.framework]()
const listener = createListener(config, await createRules(config, storage))
const { port, hostname } = new URL(config.issuer)
createServer(listener).listen(Number(port), hostname)
