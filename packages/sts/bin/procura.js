#!/usr/bin/env node
import process from 'node:process'
import { relaunchWithBoundedHeap } from '../dist/cli/bound-heap.js'

if (['serve', 'sidecar'].includes(process.argv[2])) relaunchWithBoundedHeap()
await import('../dist/cli/main.js')
