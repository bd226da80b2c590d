// A script for the measured core. It has no router, which would only lower the bar.
import Koa from 'koa'
import { LOOPBACK } from '../processes.js'

const [port, path] = process.argv.slice(2)

new Koa()
  .use((context) => {
    if (context.path === path) context.body = ''
  })
  .listen(Number(port), LOOPBACK)
