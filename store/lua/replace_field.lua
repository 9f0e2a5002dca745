-- Set a field of a hash only if it is there, so that nothing erased comes back.
-- KEYS: the hash. ARGV: the field, the value.
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
