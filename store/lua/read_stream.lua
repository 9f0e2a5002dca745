-- Read the events after a position, together with how far the stream has been trimmed.
-- KEYS: the stream, the trim mark. ARGV: the position, how many.
return {
  redis.call('GET', KEYS[2]) or '0-0',
  redis.call('XRANGE', KEYS[1], '(' .. ARGV[1], '+', 'COUNT', ARGV[2]),
}
