// A script for the measured core: the least that an exchange can cost, one verify and one sign.
import assert from 'node:assert/strict'
import { randomBytes, sign, verify } from 'node:crypto'
import { generateKey, jwsKey } from '../jwt.js'

const TOKEN_SIZED_INPUT = randomBytes(900)
const WARM_UP_SECONDS = 0.1

const { seconds } = JSON.parse(process.argv[2] ?? '') as { seconds: number }
const key = await generateKey()
const [privateKey, publicKey] = [jwsKey(key.privateKey), jwsKey(key.publicKey)]

function pairsPerSecond(duration: number): number {
  const start = performance.now()
  let pairs = 0
  for (; performance.now() - start < duration * 1000; pairs++) {
    const signature = sign('sha256', TOKEN_SIZED_INPUT, privateKey)
    assert.ok(verify('sha256', TOKEN_SIZED_INPUT, publicKey, signature))
  }
  return (pairs * 1000) / (performance.now() - start)
}

pairsPerSecond(WARM_UP_SECONDS)
console.log(JSON.stringify({ perSecond: pairsPerSecond(seconds) }))
