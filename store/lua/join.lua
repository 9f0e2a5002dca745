-- Offer a format and a signing key. The first offer stands, and is what everyone gets back.
-- KEYS: the identity. ARGV: the format, the key.
if redis.call('HSETNX', KEYS[1], 'format', ARGV[1]) == 1 then
  redis.call('HSET', KEYS[1], 'key', ARGV[2])
end
return redis.call('HMGET', KEYS[1], 'format', 'key')
