-- Set a field of a hash only if it is as it was read, so that nothing erased comes back and no
-- other writer's change is lost. Returns whether it was set.
-- KEYS: the hash. ARGV: the field, the value that was read, the new value.
if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then
  return 0
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
return 1
