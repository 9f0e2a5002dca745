-- Drop entries that have reached the stream. An empty outbox stays for a while, so that its
-- next id is still higher than its last.
-- KEYS: the outbox. ARGV: the ids.
redis.call('XDEL', KEYS[1], unpack(ARGV))
if redis.call('XLEN', KEYS[1]) == 0 then
  redis.call('EXPIRE', KEYS[1], 86400)
end
